// What is wrong with the slide that is up, in a window of 1280 by 720, and its smallest text of each kind.
async () => {
  const slide = Reveal.getCurrentSlide();
  const all = (selector, within = slide) => [...within.querySelectorAll(selector)];
  const [faults, smallest] = [new Set(), {}];
  const words = (part) => `"${(part.alt ?? part.textContent).trim().slice(0, 40)}"`;
  const scale = Reveal.getScale();

  function measure(kind, pixels, part) {
    smallest[kind] = Math.min(smallest[kind] ?? Infinity, pixels);
    if (!(pixels >= 20)) faults.add(`${kind} of ${pixels.toFixed(1)} px: ${words(part)}`);
  }

  function checkPlaces() {
    const body = slide.querySelector(".body").getBoundingClientRect();
    const blocks = all(".body > :not(.column, .settings), .column > *");
    for (const part of [...blocks, ...all(".body :is(td, li, svg, label, select)")]) {
      const { left, right, top, bottom, width } = part.getBoundingClientRect();
      const beyond = Math.max(body.left - left, right - body.right, body.top - top, bottom - body.bottom);
      if (width && beyond > 1) faults.add(`overflows by ${Math.round(beyond)} px: ${words(part)}`);
    }
    for (const [i, part] of blocks.entries()) {
      const one = part.getBoundingClientRect();
      if (all("svg", part).some((formula) => formula.getBoundingClientRect().right > one.right + 1)) {
        faults.add(`too wide: ${words(part)}`);
      }
      for (const other of blocks.slice(0, i).map((block) => block.getBoundingClientRect())) {
        const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
        const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
        if (across > 1 && down > 1) faults.add(`overlaps: ${words(part)}`);
      }
    }
  }

  // At its stated width and height, a picture's smallest text is 20 pixels.
  function checkPicture(image, width, height) {
    const box = image.getBoundingClientRect();
    measure("picture text", 20 * Math.min(box.width / width, box.height / height), image);
  }

  for (const part of [...all("*"), ...all(".slide-number *", document)]) {
    const hasText = [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!(hasText || part.matches("select")) || part.closest(".notes, mjx-container")) continue;
    measure("text", parseFloat(getComputedStyle(part).fontSize) * (slide.contains(part) ? scale : 1), part);
  }
  // MathJax draws a letter on a square of 1000 units. A stretched sign has an svg of its own.
  for (const letter of all(":is(h2, .body) mjx-container use:not(svg svg use)")) {
    measure("formula", 1000 * letter.getScreenCTM().a, letter.closest(".math"));
  }
  for (const formula of all(".math")) {
    if (!formula.querySelector("math") || formula.querySelector("merror, [mathcolor=red]")) {
      faults.add(`not drawn: ${words(formula)}`);
    }
  }
  for (const image of all("img")) {
    await image.decode();
    checkPicture(image, image.getAttribute("width"), image.getAttribute("height"));
  }
  checkPlaces();

  for (const figure of all("[data-live]")) {
    const caption = figure.querySelector(".panel pre");
    const [first, { frames }] = [caption.textContent, await (await fetch(figure.dataset.live)).json()];
    for (const { text, pictures } of Object.values(frames)) {
      caption.textContent = text;
      all("img").forEach((image, i) => checkPicture(image, ...pictures[i].slice(1)));
      checkPlaces();
    }
    caption.textContent = first;
  }
  return { faults: [...faults], smallest };
}
