// The slide library.

// @ts-expect-error: esbuild turns this into reveal.css.
import "reveal.js/reveal.css";

export { default as Reveal } from "reveal.js";
