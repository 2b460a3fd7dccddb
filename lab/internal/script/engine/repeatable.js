// Time comes from the lab's clock and randomness from a seed, so that every run is the same.

let seed = 0;
Math.random = () => {
  seed = (seed + 0x9e3779b9) | 0; // then MurmurHash3's finaliser
  let z = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
  return ((z ^ (z >>> 16)) >>> 0) / 2 ** 32;
};

const { time } = $;
const SystemDate = Date;
SystemDate.now = () => Math.round(time() * 1000);

// A date's fields are in UTC, whatever the machine's zone.
const methods = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (SystemDate.prototype));
for (const name of Object.getOwnPropertyNames(methods)) {
  if (/^[gs]etUTC/.test(name)) methods[name.replace("UTC", "")] = methods[name];
}
methods.getTimezoneOffset = () => 0;
SystemDate.prototype.toString = SystemDate.prototype.toUTCString;

/** @type {(args: any[]) => unknown} */
const moment = (args) => (args.length === 0 ? SystemDate.now() : args.length === 1 ? args[0] : Reflect.apply(SystemDate.UTC, null, args));

methods.constructor = new Proxy(SystemDate, {
  construct: (target, args, as) => Reflect.construct(target, [moment(args)], as),
  apply: (target) => String(new target(target.now())),
});
Object.assign(globalThis, { Date: methods.constructor, performance: { now: () => time() * 1000 } });
