<style>
svg { --paper: #fbf8f1; --open: #e9e2d0; --exit: #d5e6d3; --wall: #3b4252; --ink: #6b6557; --win: #17754a; --ring: #c2410c; --star: #fbbf24; }
@media (prefers-color-scheme: dark) {
  svg { --paper: #1b1e25; --open: #343a46; --exit: #2a4238; --wall: #c9cfdb; --ink: #9aa3b2; --win: #5fd39b; --ring: #fb7c3c; }
}
text { fill: var(--ink, #6b6557); font: 11px system-ui, sans-serif; text-anchor: middle; }
.paper { fill: var(--paper, #fbf8f1); }
.ring { fill: none; stroke: var(--ring, #c2410c); stroke-width: 4; stroke-linejoin: round; }
.broken { stroke-dasharray: 7 6; }
</style>
<defs>
<path id="hex" d="M0-21 18.2-10.5V10.5L0 21-18.2 10.5V-10.5Z" fill="currentColor" stroke="currentColor" stroke-width="4" stroke-linejoin="round"/>
<use id="open" href="#hex" style="color: var(--open, #e9e2d0)"/>
<use id="exit" href="#hex" style="color: var(--exit, #d5e6d3)"/>
<use id="wall" href="#hex" style="color: var(--wall, #3b4252)"/>
<circle id="gap" r="6" stroke-width="3" style="fill: var(--paper, #fbf8f1); stroke: var(--ring, #c2410c)"/>
<circle id="winning" r="6" style="fill: var(--win, #17754a)"/>
<text id="unknown" y="6" style="font-size: 18px; font-weight: bold">?</text>
<path id="best" d="M0-14 4-5 13.3-4.3 6.3 2.1 8.2 11.3 0 6.6-8.2 11.3-6.3 2.1-13.3-4.3-4-5Z" stroke="#5c3d00" stroke-width="1.5" stroke-linejoin="round" style="fill: var(--star, #fbbf24)"/>
</defs>
