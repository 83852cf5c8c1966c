// Line charts as SVG.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

export interface Axis {
  label: string;
  domain: [min: number, max: number];
}

export type Point = [x: number, y: number];

export interface Series {
  /** Series with the same name share a colour and a legend entry. */
  name: string;
  points: Point[];
  annotations?: { point: Point; text: string }[];
  isDashed?: boolean;
}

const COLORS = ['#d0341f', '#1f63b5', '#2b7d4f', '#7a4fb0'];
const LEGEND_LINE_HEIGHT_PX = 18;

export function renderLineChart(x: Axis, y: Axis, series: Series[]): string {
  const names = [...new Set(series.map(({ name }) => name))];
  const seriesMarks = series.flatMap(({ name, points, annotations = [], isDashed }) => {
    const color = COLORS[names.indexOf(name)];
    const annotatedPoints = annotations.map(({ point }) => point);
    return [
      Plot.line(points, { stroke: color, strokeWidth: 2, strokeDasharray: isDashed ? '5 4' : undefined }),
      Plot.dot(annotatedPoints, { fill: color, r: 4 }),
      Plot.text(annotatedPoints, {
        text: annotations.map(({ text }) => text),
        fill: color,
        textAnchor: 'start',
        dx: 6,
        dy: -10,
      }),
    ];
  });
  // Plot's own legend is HTML, which an SVG file cannot hold.
  const legendMarks = names.map((name, index) =>
    Plot.text([name], {
      frameAnchor: 'bottom-left',
      fill: COLORS[index],
      dx: 12,
      dy: -12 - LEGEND_LINE_HEIGHT_PX * index,
    }),
  );
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 560,
    height: 400,
    margin: 50,
    grid: true,
    style: { background: '#fff', color: '#000', fontSize: '13px' },
    x,
    y,
    marks: [...seriesMarks, ...legendMarks],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
