// A lesson's chain, link by link.

import { find } from "../shared/kletka.js";
import { Walk } from "./walk.js";

const walk = find("chain-walk", Walk);
walk.follow(JSON.parse(walk.dataset.stops ?? "[]"), find("#diagram", HTMLElement));
