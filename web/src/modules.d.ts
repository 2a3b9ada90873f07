declare module "*.css";

declare module "*.svg" {
  const url: string;
  export default url;
}

// Written by tools/bundle.js from the folders of web/boards.
declare module "kibitz:boards" {
  const boards: Record<string, () => Promise<{ default: import("./board").BoardModule }>>;
  export default boards;
  /** By game, the address of its picture. */
  export const covers: Record<string, string>;
}
