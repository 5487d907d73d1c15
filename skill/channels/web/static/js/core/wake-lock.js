// Keeping the shared screen lit, since everyone watches it and nobody touches it.

/** Holds a wake lock whenever it can. A hidden page loses its lock, and Safari gives one only during a gesture. */
export function keepAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  const ask = async () => {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => lock);
  };
  for (const kind of ["visibilitychange", "click", "keyup"]) document.addEventListener(kind, ask, { capture: true });
  ask();
}
