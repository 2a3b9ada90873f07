const shapes = {
  advice: "M9 18h6M10 21.5h4M12 2.5a6.5 6.5 0 0 0-3.5 12v.5h7v-.5a6.5 6.5 0 0 0-3.5-12z",
  agent: "M5 8h14v11H5zM12 8V4.5M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3",
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  first: "M6 5v14M18 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  help: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19M9.3 9.5a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 1.8M12 17v.1",
  last: "M18 5v14M6 5l7 7-7 7",
  link: "M10 14l4-4M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  point: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2v6M12 16v6M2 12h6M16 12h6",
  send: "M12 19V5M6 11l6-6 6 6",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  undo: "M8 4L3.5 8.5 8 13M4 8.5h10a5.5 5.5 0 0 1 0 11H9",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

export type IconName = keyof typeof shapes;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={shapes[name]} />
    </svg>
  );
}
