import { byId } from "./lib/dom.js";

byId("print").onclick = () => print();
