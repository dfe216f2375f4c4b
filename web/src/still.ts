// Keeps the control in use where it is on the screen.

import { useLayoutEffect } from "preact/hooks";

/** If this rendering changes the height of what stands above the focused control, the page scrolls by as much. */
export function useStill(): void {
  const control = document.querySelector(":is(button, textarea):focus");
  const before = control?.getBoundingClientRect().top ?? 0;
  useLayoutEffect(() => {
    if (control?.isConnected && control.getBoundingClientRect().top !== before) {
      scrollBy(0, control.getBoundingClientRect().top - before);
    }
  });
}
