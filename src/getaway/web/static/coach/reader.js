/** Whose review it is, and values turned so that higher is better for them. */

/** My seat, or else the first person's. @param {import("../table/table.js").Table} table */
export const likelyReader = ({ mySeats, view }) => mySeats[0] ?? (view.seats.findIndex(({ bot }) => !bot) + 1 || 1);

/** @param {import("api").Review} review @param {number} reader @returns {import("api").Review} */
export function turnedFor(review, reader) {
  const [low, high] = review.range;
  const turn = (/** @type {number} */ value) => low + high - value;
  const option = (/** @type {import("api").Option | null} */ found) => found && { ...found, value: turn(found.value) };
  const steps = review.steps.map((step) =>
    step.favours.includes(reader)
      ? step
      : {
          ...step,
          before: turn(step.before),
          value: turn(step.value),
          luck: step.luck && -step.luck,
          played: option(step.played),
          better: option(step.better),
        },
  );
  const key = review.done ? review.summaries[reader - 1].mistakes.slice(0, 3) : [];
  return { ...review, steps, key };
}

/** The seat whose player made a decision. A person may have made it for a bot roller. @param {import("api").Step} step */
export const deciderOf = ({ maker, seat }) => (typeof maker === "number" ? maker : seat);
