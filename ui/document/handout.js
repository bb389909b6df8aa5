// Gives each figure that has frames a play button and a slider. A frame lists its shapes by number.
for (const figure of document.querySelectorAll("figure")) {
  const frames = figure.querySelectorAll("template");
  if (frames.length === 0) continue;
  const [bar, button, slider, sentence] =
    ["nav", "button", "input", "output"].map(tag => document.createElement(tag));
  const last = frames.length - 1;
  Object.assign(slider, {type: "range", max: last, value: last, ariaLabel: "Replay"});
  bar.append(button, slider);
  figure.querySelector("div").after(bar, sentence);

  const show = index => {
    const panels = frames[index].dataset.shapes.split(";");
    figure.querySelectorAll("svg").forEach((svg, i) => {
      svg.innerHTML = panels[i].replace(/(\w+) /g, '<use href="#s$1"/>');
    });
    sentence.innerHTML = frames[index].innerHTML;
    slider.value = index;
  };
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Replay";
  };
  const advance = () => slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause();
  button.onclick = () => {
    if (timer) return pause();
    if (slider.valueAsNumber === last) show(0);
    button.textContent = "Pause";
    timer = setInterval(advance, figure.dataset.pause ?? Math.min(9000 / last, 600));
  };
  slider.oninput = () => {
    pause();
    show(slider.valueAsNumber);
  };
  pause();
}
