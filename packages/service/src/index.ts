export { CALL_TIMEOUT_MS, type Courier, courier, type Delivery, deliveryErrors, type Timing } from "./courier.js";
export { defineSettings, type Settings, serviceUrl } from "./settings.js";
export { nonBlankText, wellFormed } from "./text.js";
