// Appended to a report by report_test.cpp: uses the page as a reader does, and leaves what it saw in #seen.
document.addEventListener('reportshown', () => {
  const views = [...document.querySelectorAll('.view')];
  const viewOf = (buffer) => views.find((view) => view.querySelector('h3').textContent.startsWith(buffer));
  const view = viewOf('output');
  const find = (selector) => view.querySelector(selector);
  const rows = (root) => [...root.querySelector('table').rows].map((row) => [...row.cells].map((cell) => cell.textContent));
  const pointAt = (canvas, x, y) => {
    const scale = canvas.clientHeight / 24;
    return [canvas.clientWidth / 2 + (x + 0.5 - 16) * scale, (y + 0.5) * scale];
  };
  const red = (pane, x, y) => {
    const canvas = view.querySelectorAll('canvas')[pane];
    return canvas.getContext('2d').getImageData(...pointAt(canvas, x, y), 1, 1).data[0];
  };
  const send = (kind, x, y) => {
    const box = find('canvas').getBoundingClientRect();
    const [left, top] = pointAt(find('canvas'), x, y);
    find('canvas').dispatchEvent(new PointerEvent(kind, { clientX: box.left + left, clientY: box.top + top }));
  };
  const slide = (selector, value) => {
    find(selector).value = value;
    find(selector).dispatchEvent(new Event('input'));
  };

  const seen = {
    summary: document.getElementById('summary').textContent,
    names: [...document.querySelectorAll('.name')].map((name) => name.textContent),
    markup: document.querySelectorAll('img').length,
    readings: Object.fromEntries(views.map((each) => [each.querySelector('h3').textContent.split(' ')[0],
                                                      each.querySelector('select').value])),
    normal: rows(viewOf('normals')).at(-1),
    sides: [red(0, 20, 1), red(1, 20, 1)],
    heat: [red(2, 20, 1), red(2, 20, 10)],
  };
  send('pointermove', 20, 2);
  seen.hovered = rows(view);
  send('click', 9, 15);
  seen.command = find('.command code').textContent;
  find('[value=flip]').click();
  seen.flip = [red(0, 20, 1)];
  find('[value=flip]').click();
  seen.flip.push(red(0, 20, 1));
  find('[value=wipe]').click();
  seen.wipe = [red(0, 5, 1), red(0, 25, 1)];
  slide('.exposure', -1);
  seen.darker = red(0, 25, 1);
  seen.zoom = [red(0, 25, 1)];
  slide('.zoom', 8);
  seen.zoom.push(red(0, 25, 1), red(0, 30, 22));
  document.body.replaceChildren(Object.assign(document.createElement('script'),
                                              { id: 'seen', type: 'application/json', textContent: JSON.stringify(seen) }));
});
