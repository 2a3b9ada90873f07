import "../src/style/base.css";
