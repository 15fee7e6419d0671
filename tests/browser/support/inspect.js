// What must hold on every page at every moment. This runs in the browser.

/** Lists the page's faults: it scrolls sideways at `width` pixels, or a control has no label. */
export function inspect(width) {
  const faults = [];
  const breadth = document.documentElement.scrollWidth;
  if (breadth > width) faults.push(`The page is ${breadth} px wide, on a screen of ${width}.`);
  for (const control of document.querySelectorAll("a, button, summary, select, textarea, input:not([type=hidden])")) {
    const names = [control.getAttribute("aria-label"), ...Array.from(control.labels ?? [], (one) => one.textContent)];
    if (control.matches("a, button, summary")) names.push(control.textContent);
    if (!names.some((name) => name?.trim())) faults.push(`A control has no label: ${control.outerHTML}`);
  }
  return faults;
}
