export const PAGE_STYLE = `
:root { color-scheme: light dark; --page:#f6f7f9; --card:#fff; --line:#e2e5ea; --text:#1a1f29; --dim:#626b7a;
  --picked:#e8efff; --span:#8a94a6; --model:#3b6fe0; --tool:#12917e; --error:#cf2f3b; --retry:#a86400; --refused:#8743d1; }
@media (prefers-color-scheme: dark) { :root { --page:#111419; --card:#1a1e26; --line:#2c323e; --text:#e6e9ef; --dim:#98a1b2;
  --picked:#24304d; --model:#6c97f5; --tool:#35bda8; --error:#f5737d; --retry:#e5a63c; --refused:#b98af0; } }
* { box-sizing:border-box; }
body { margin:0; padding:18px 22px; height:100vh; min-height:620px; display:flex; flex-direction:column; gap:12px;
  background:var(--page); color:var(--text); font:13px/1.45 system-ui, sans-serif; font-variant-numeric:tabular-nums; }
h1 { margin:0; font-size:18px; }
h2 { margin:0 0 8px; font-size:14px; overflow-wrap:anywhere; }
.card { background:var(--card); border:1px solid var(--line); border-radius:8px; min-width:0; }
#totals { display:flex; flex-wrap:wrap; gap:8px 36px; margin:0; padding:10px 14px; }
dt, th, .dim { color:var(--dim); font-weight:400; }
dd { margin:0; }
#totals dd { font-size:18px; font-weight:600; }
#costs { display:grid; grid-template-columns:1fr 1fr; gap:12px; }
#costs .card { max-height:140px; overflow:auto; padding:6px 14px; }
table { width:100%; border-collapse:collapse; }
th, td { padding:2px 0 2px 12px; text-align:right; }
tr > :first-child { padding-left:0; text-align:left; overflow-wrap:anywhere; }
main { flex:1; min-height:0; display:grid; grid-template-columns:1fr 320px; gap:12px; }
#waterfall { display:flex; flex-direction:column; min-height:0; overflow:hidden; }
#controls { display:flex; gap:10px; align-items:center; padding:8px 12px; border-bottom:1px solid var(--line); }
input, select { font:inherit; color:inherit; background:var(--page); border:1px solid var(--line); border-radius:6px; padding:5px 8px; }
input { flex:1; min-width:0; }
#viewport { flex:1; overflow:auto; outline-offset:-2px; }
#rows { position:relative; }
.row { position:absolute; left:0; right:0; height:26px; padding:0 12px; display:grid; grid-template-columns:minmax(0, 5fr) 64px 88px minmax(0, 4fr);
  gap:10px; align-items:center; white-space:nowrap; cursor:pointer; --color:var(--span); }
.row:hover, .row.run { background:var(--page); }
.row[aria-selected=true] { background:var(--picked); }
.row.run { font-weight:600; }
.row.context { opacity:.5; }
.row > .dim { text-align:right; }
.label { display:flex; gap:7px; align-items:center; overflow:hidden; }
.label > :not(.badge) { overflow:hidden; text-overflow:ellipsis; }
.label > .dim { flex-shrink:100; }
.badge { flex:none; padding:0 6px; border:1px solid; border-radius:9px; font-size:11px; color:var(--color); }
.track { position:relative; height:12px; margin-right:6px; }
.bar { position:absolute; height:100%; min-width:3px; border-radius:3px; background:var(--color); }
.event .bar { top:2px; width:8px; height:8px; margin-left:-4px; border-radius:1px; rotate:45deg; }
.row.model { --color:var(--model); } .row.tool { --color:var(--tool); }
.row.error { --color:var(--error); } .row.refused { --color:var(--refused); }
.row.retry, .row.unfinished { --color:var(--retry); } .row.aborted, .row.interrupted { --color:var(--dim); }
.unfinished .bar { background:repeating-linear-gradient(135deg, var(--color) 0 3px, transparent 3px 6px); }
#details { overflow:auto; padding:12px 14px; }
#details dl { margin:0; }
#details dt { overflow-wrap:anywhere; }
#details dd { margin-bottom:6px; font:12px/1.45 ui-monospace, monospace; white-space:pre-wrap; overflow-wrap:anywhere; }
@media (max-width:860px) { body { height:auto; } main, #costs { grid-template-columns:1fr; } #waterfall { height:70vh; } }
`;
