/** Other sites may share our origin, so all that we keep there carries our name. */

import { siteUrl } from "../common/site";

export const PREFIX = "inkpair";

/** The service worker gives it the same name. */
export const CACHE = `${PREFIX} ${siteUrl("")}`;

/** A lock that every open tab shares. */
export const TAB_LOCK = `${PREFIX}-tab`;

/** Set in sessionStorage on the way to erase.html, so that a mere link erases nothing. */
export const ERASE_ORDER = `${PREFIX}-erase`;
