// Written by "make art". Every fourth light circles.
$.ready(() => {
  $.re2dWorld.load("works.re2dmap");
  const moving = [...$("light")].filter((_, i) => i % 4 === 1).map((light) => ({ light, home: /** @type {Re2D.LightInfo} */ (light.info()) }));
  $.update(() => {
    const time = $.time();
    moving.forEach(({ light, home }, i) => light.at(home.x + 0.5 * Math.sin(2 * time + i), home.y + 0.5 * Math.cos(2 * time + i)));
  });
});
