import { percent } from "../ui/words";

export interface ChartPoint {
  step: number;
  value: number;
}

interface ChartProps {
  label: string;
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
export function Chart({ label, points, marked, last, at, onGo }: ChartProps) {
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
      aria-label={`${label}: from ${percent(first.value)} to ${percent(end.value)}`}
      onPointerDown={seek}
      onPointerMove={seek}
    >
      {[0, 0.5, 1].map((value) => (
        <g key={value}>
          <path class="chart-grid" d={`M${PLOT.left},${y(value)}H${PLOT.right}`} />
          <text x={PLOT.left - 5} y={y(value) + 3.5}>
            {percent(value)}
          </text>
        </g>
      ))}
      <path
        class="chart-area"
        d={`M${x(first.step)},${y(0)}L${line.join(" ")}L${x(end.step)},${y(0)}`}
      />
      <polyline class="chart-line" points={line.join(" ")} />
      <path class="chart-cursor" d={`M${x(at)},0V${HEIGHT}`} />
      {points
        .filter(({ step }) => marked.includes(step))
        .map(({ step, value }) => (
          <circle key={step} cx={x(step)} cy={y(value)} r={3.5} />
        ))}
    </svg>
  );
}
