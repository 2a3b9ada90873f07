import "./style/base.css";
import { render } from "preact";
import { App } from "./site/app";

render(<App />, document.getElementById("app") ?? document.body);
