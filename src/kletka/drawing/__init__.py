"""Pictures and paper: SVG building blocks, the palette, a plain grid and PDF sheets."""
