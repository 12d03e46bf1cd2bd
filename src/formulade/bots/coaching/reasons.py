from formulade.bots.coaching.facts import facts_of as facts_of
