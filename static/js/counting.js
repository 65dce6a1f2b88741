// Whose tricks are counted in a hand, and in what order. It mirrors scorekeeper/engine/log/trick_counts.py.

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const isNil = (bid) => bid === "nil" || bid === "bn";

// A share is the seats of a team, or of one player: the shares split the hand's tricks between them.
// A Nil's count is part of a share. `counts` are the figures given so far, by their place in `order`.
export function counting(table, { bids, counts }) {
  const shares = table.byPlayer ? table.players.map((_, seat) => [seat]) : table.teams;
  const nils = [];
  for (const share of shares) {
    // If all of a share bid Nil, the last one has what is left of it.
    const counted = share.filter((seat) => isNil(bids[seat])).slice(0, share.length - 1);
    for (const seat of counted) nils.push([seat]);
  }
  const order = [...shares.slice(0, -1), ...nils, shares.at(-1)];

  const placeOf = (seats) => order.findIndex((each) => each.join() === seats.join());
  const told = (seats) => counts[placeOf(seats)] ?? null;
  const shareOf = (seat) => shares.find((share) => share.includes(seat));
  const isShare = (seats) => shareOf(seats[0]).length === seats.length;
  const open = shares.filter((share) => told(share) === null);
  const tricksLeft = table.tricks - sum(shares.map(told));
  const isInferred = (share) => told(share) === null && open.length === 1;
  const isSettled = (share) => told(share) !== null || isInferred(share);
  // The shares whose counts stand when this one's is given.
  const keptBeside = (share) => (isInferred(share) ? [] : shares.filter((other) => other !== shareOf(share[0])));

  // The highest count that these seats can be given.
  function most(seats) {
    if (isShare(seats)) return table.tricks - sum(keptBeside(seats).map(told));
    const share = shareOf(seats[0]);
    const takenByNils = sum(share.map((seat) => told([seat])));
    return (told(share) ?? tricksLeft) - takenByNils;
  }

  // Returns the counts once these seats have been given `tricks`.
  function withCount(seats, tricks) {
    const kept = isShare(seats) ? keptBeside(seats) : order;
    const after = order.map((each) => (kept.includes(each) ? told(each) : null));
    after[placeOf(seats)] = tricks;
    while (after.at(-1) === null) after.pop();
    return after;
  }

  function took(team) {
    const own = shares.filter((share) => team.includes(share[0]));
    return sum(own.map((share) => told(share) ?? tricksLeft));
  }

  const untold = [...open.slice(0, -1), ...nils.filter((seats) => told(seats) === null)];
  // A count that can only be 0 is not asked for.
  const inDoubt = untold.filter((seats) => most(seats) > 0);
  const due = inDoubt[0] ?? untold[0];
  return { order, due, inDoubt, shares, shareOf, isSettled, most, withCount, took };
}
