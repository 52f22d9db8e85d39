export { type Adapter, type ModuleOptions, openModule } from "./open-module.js";
