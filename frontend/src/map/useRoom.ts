import { useCallback, useState } from "react";

/** An element's size, known before its first paint so that the map is never drawn blank. */
export function useRoom() {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  const ref = useCallback((element: HTMLDivElement) => {
    function measure() {
      setWidth(element.clientWidth);
      setHeight(element.clientHeight);
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { ref, width, height };
}
