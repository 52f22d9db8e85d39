export { connect } from "../index.js";
