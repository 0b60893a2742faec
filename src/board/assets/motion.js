// Animation and pauses, at the chosen pace.

import { settings } from "./store/settings.js";

const PACES = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Rejects when `signal` aborts. @param {number} ms @param {AbortSignal} [signal] @returns {Promise<void>} */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
  });
}

/** Time to follow the game. Reduced motion keeps it. @param {number} ms @param {AbortSignal} signal */
export const pause = (ms, signal) => sleep(ms * PACES[settings.pace], signal);

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {number} ms At the normal pace.
 * @param {KeyframeAnimationOptions} [options]
 * @returns {number} How long it will take: 0 under reduced motion.
 */
export function animate(element, keyframes, ms, options) {
  const duration = reducedMotion.matches ? 0 : ms * PACES[settings.pace];
  if (duration > 0) element.animate(keyframes, { duration, easing: "ease-out", ...options });
  return duration;
}
