// Appended to a handout. Puts its verdict in the title.
(async () => {
  const faults = [];
  const expect = (good, fault) => good || faults.push(fault);
  const figure = [...document.querySelectorAll("figure")].find(f => f.querySelector("input"));
  const [slider, button, svg] = ["input", "button", "svg"].map(tag => figure.querySelector(tag));
  const pictures = new Set();
  for (const value of [0, slider.max]) {
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    pictures.add(svg.innerHTML);
    expect(svg.getBBox().width > 500, "a frame is empty");
  }
  expect(pictures.size === 2, "the slider moves nothing");
  button.click();
  expect(slider.value === "0", "Replay does not start again");
  await new Promise(done => setTimeout(done, 12000));
  expect(slider.value === slider.max && button.textContent === "Replay", "it does not play to the end");
  expect([...document.querySelectorAll("use")].every(use => document.querySelector(use.href.baseVal)),
    "a shape is missing");
  expect(performance.getEntriesByType("resource").length === 0, "it loads something");
  expect(document.documentElement.scrollWidth <= innerWidth, "it is wider than the screen");
  document.title = faults.join("; ") || "passed";
})();
