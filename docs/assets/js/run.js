// Makes every block editable and runnable. Nothing more is fetched until the reader asks.

import { LiveBlock } from "./run/block.js";
import { showStrays } from "./run/saved.js";

const blocks = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".block[data-name]")]);
blocks.forEach((element, k) => new LiveBlock(element, k + 1));
showStrays(blocks.map((element) => element.dataset.name ?? ""));
