/** Short names for what a companion's screens are sent. */

type CardboardView = Sent["CardboardView"];
type CardboardData = Sent["CardboardData"];
type CarOnBoard = Sent["CarOnBoard"];
type TableQuestion = Sent["Awaited"];
type PricedOffer = Sent["PricedOffer"];
type LogLine = Sent["LogLine"];
type TableAction = PricedOffer["action"];
