// A campaign of Trials that is under way, for the tests of what every game shares.

export const UNDER_WAY = {
  game: "trials",
  // Each has 2 points of the budget left over, which are virtue for Elowen and narrative points for Brannoc.
  script: `
    questor Elowen role=lead player=Priya manner=3/1 survival=3/1 warfare=5/2 wits=3/0
    questor Brannoc role=support player=Tom manner=2/2 survival=3/4 warfare=4/5 wits=2/2
    evening open "The ford"
  `,
};

/** A questor as saved. */
export async function questor(gm, name) {
  return (await gm.state()).questors.find((one) => one.name === name);
}
