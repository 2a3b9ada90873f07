import "./style/base.css";
import { render } from "preact";
import { App } from "./site/app";
import { guardAgainstSlips } from "./ui/slips";

guardAgainstSlips();
render(<App />, document.getElementById("app") ?? document.body);
