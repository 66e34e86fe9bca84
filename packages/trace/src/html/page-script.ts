/** Runs in the page. It draws only the rows in view, and sets trace text as text, never as markup. */
export const PAGE_SCRIPT = `
const ROW_HEIGHT = 26;
const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId('data').textContent);
const viewport = byId('viewport');
let shown = [];
let picked;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function drawRow({ row, isMatch }, position) {
  const label = element('span', 'label', element('span', '', row.name), element('span', 'dim', row.subject));
  if (row.mark) label.append(element('span', 'badge', row.mark));
  label.style.paddingLeft = Math.min(row.depth, 12) * 14 + 'px';
  const track = element('span', 'track');
  if (row.kind !== 'run') {
    const bar = track.appendChild(element('span', 'bar'));
    bar.style.left = row.left + '%';
    if (row.kind !== 'event') bar.style.width = row.width + '%';
  }
  const classes = ['row', row.kind, row.mark, isMatch ? '' : 'context'].join(' ');
  const node = element('div', classes, label, element('span', 'dim', row.time), element('span', 'dim', row.cost), track);
  node.style.top = position * ROW_HEIGHT + 'px';
  node.setAttribute('role', 'option');
  node.setAttribute('aria-selected', row === picked);
  node.onclick = () => pick(row);
  return node;
}

function draw() {
  byId('rows').style.height = shown.length * ROW_HEIGHT + 'px';
  const first = Math.max(0, Math.floor(viewport.scrollTop / ROW_HEIGHT) - 10);
  const inView = shown.slice(first, first + Math.ceil(viewport.clientHeight / ROW_HEIGHT) + 20);
  byId('rows').replaceChildren(...inView.map((item, index) => drawRow(item, first + index)));
}

function pick(row) {
  picked = row;
  const fields = row.details.flatMap(([key, value]) => [element('dt', '', key), element('dd', '', value)]);
  byId('details').replaceChildren(element('h2', '', row.name), element('dl', '', ...fields));
  draw();
}

function filter() {
  const words = byId('filter').value.toLowerCase().split(' ').filter(Boolean);
  const mark = byId('mark').value;
  shown = [];
  // Backwards, so that a match also keeps the spans that contain it.
  let wantedDepth = 0;
  for (const row of [...rows].reverse()) {
    row.text ??= [row.name, row.mark, ...row.details.flat()].join(' ').toLowerCase();
    const isMatch = (!mark || row.mark === mark) && words.every((word) => row.text.includes(word));
    if (!isMatch && row.depth >= wantedDepth) continue;
    shown.push({ row, isMatch });
    wantedDepth = row.depth;
  }
  shown.reverse();
  const records = rows.filter((row) => row.kind !== 'run').length;
  const matches = shown.filter(({ row, isMatch }) => isMatch && row.kind !== 'run').length;
  byId('count').textContent = matches + ' of ' + records;
  viewport.scrollTop = 0;
  draw();
}

viewport.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const position = shown.findIndex(({ row }) => row === picked) + step;
  if (!shown[position]) return;
  event.preventDefault();
  const top = position * ROW_HEIGHT;
  viewport.scrollTop = Math.min(top, Math.max(viewport.scrollTop, top + ROW_HEIGHT - viewport.clientHeight));
  pick(shown[position].row);
};
viewport.onscroll = window.onresize = draw;
byId('filter').oninput = byId('mark').onchange = filter;
filter();
`;
