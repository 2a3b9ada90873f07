declare module "*.css";

// Written by tools/bundle.js from the folders of web/boards.
declare module "kibitz:boards" {
  const boards: Record<string, () => Promise<{ default: import("./board").BoardModule }>>;
  export default boards;
}
