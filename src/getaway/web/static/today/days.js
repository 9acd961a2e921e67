import { formatOf } from "../lib/words.js";

/** A day in words. It is the server's, so no time zone may shift it. @param {string} day @param {Intl.DateTimeFormatOptions} form */
export const dayText = (day, form = { day: "numeric", month: "long" }) =>
  formatOf(Intl.DateTimeFormat, { ...form, timeZone: "UTC" }).format(new Date(day));
