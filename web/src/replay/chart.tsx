import type { Scale } from "../coach/protocol";
import { percent } from "../ui/words";

export interface ChartPoint {
  step: number;
  value: number;
  /** What brought the value here from the point before, if that is known. */
  cause?: "play" | "luck" | undefined;
}

interface ChartProps {
  label: string;
  scale: Scale;
  points: readonly ChartPoint[];
  /** Steps to draw a dot on. */
  marked: readonly number[];
  last: number;
  at: number;
  onGo(at: number): void;
}

const WIDTH = 300;
const HEIGHT = 108;
const PLOT = { left: 34, right: WIDTH - 6, top: 7, bottom: HEIGHT - 7 };

/** A value from 0 to 1 over the game. The slider does for the keyboard what a click does here. */
export function Chart({ label, scale, points, marked, last, at, onGo }: ChartProps) {
  const amount = (value: number) =>
    scale.unit ? String(Math.round(value * scale.whole)) : percent(value);
  const x = (step: number) => PLOT.left + ((PLOT.right - PLOT.left) * step) / Math.max(1, last);
  const y = (value: number) => PLOT.bottom - (PLOT.bottom - PLOT.top) * value;
  const line = points.map(({ step, value }) => `${x(step).toFixed(1)},${y(value).toFixed(1)}`);
  const [first, end] = [points[0], points.at(-1)];
  const seek = (event: PointerEvent & { currentTarget: Element }) => {
    if (event.buttons !== 1) return;
    const box = event.currentTarget.getBoundingClientRect();
    const share = (((event.clientX - box.x) / box.width) * WIDTH - PLOT.left) / (x(last) - x(0));
    onGo(Math.round(Math.max(0, Math.min(1, share)) * last));
  };
  if (!first || !end) return null;
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`${label}: from ${amount(first.value)} to ${amount(end.value)}`}
      onPointerDown={seek}
      onPointerMove={seek}
    >
      {(scale.unit ? [0, 0.2, 0.4, 0.6, 0.8, 1] : [0, 0.5, 1]).map((value) => (
        <g key={value}>
          <path class="chart-grid" d={`M${PLOT.left},${y(value)}H${PLOT.right}`} />
          <text x={PLOT.left - 5} y={y(value) + 3.5}>
            {amount(value)}
          </text>
        </g>
      ))}
      <path
        class="chart-area"
        d={`M${x(first.step)},${y(0)}L${line.join(" ")}L${x(end.step)},${y(0)}`}
      />
      <polyline class="chart-line" points={line.join(" ")} />
      {points.map(({ step, value, cause }, i) => {
        const costly = cause === "play" && value < (points[i - 1]?.value ?? 0);
        return costly && <path key={step} class="chart-play" d={`M${line[i - 1]}L${line[i]}`} />;
      })}
      <path class="chart-cursor" d={`M${x(at)},0V${HEIGHT}`} />
      {marked.map((step) => {
        const point = points.findLast((each) => each.cause !== "play" && each.step <= step);
        return point && <circle key={step} cx={x(point.step)} cy={y(point.value)} r={3.5} />;
      })}
    </svg>
  );
}
