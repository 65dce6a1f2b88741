// Whose number comes next and which keys are open, so that the keypad carries on without the laptop.
// It mirrors scorekeeper/engine/entry/keypad.py, and scores nothing.
"use strict";

function keypadSteps(table) {
  const size = table.players.length;
  const upTo = (last, first = 0) => Array.from({ length: Math.max(0, last - first + 1) }, (_, place) => first + place);
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const isNil = (bid) => bid === "nil" || bid === "bn";
  const teamOf = (seat) => seat % table.teams.length;
  const isTeam = (seats) => table.teams.some((team) => team.join() === seats.join());
  const subject = (seats) => (isTeam(seats) ? table.labels[seats[0]] : seats.map((seat) => table.players[seat]).join(" & "));
  const bidName = (bid) => ({ nil: "Nil", bn: "blind Nil", "-": "–" })[bid] ?? (bid ?? "").replace("b", "blind ");

  function trickGroups({ bids }) {
    if (table.byPlayer) return upTo(size - 2).map((seat) => [seat]);
    const nils = table.teams.flatMap((team) => team.filter((seat) => isNil(bids[seat])).slice(0, team.length - 1));
    return [...table.teams.slice(0, -1), ...nils.map((seat) => [seat])];
  }

  function ask(position) {
    const { hand, dealer, bids } = position;
    const seat = upTo(size, 1).map((places) => (dealer + places) % size).find((next) => bids[next] === null);
    if (position.bidsItself || seat === undefined) return { hand, kind: "tricks", seats: trickGroups(position)[position.counts.length] };
    return { hand, kind: "bid", seats: table.teamBids ? table.teams[teamOf(seat)].filter((member) => bids[member] === null) : [seat] };
  }

  function mostTricks(position, seats) {
    const asked = (table.byPlayer ? size : table.teams.length) - 1;
    const shares = position.counts.slice(0, asked);
    shares.push(table.tricks - sum(shares));
    if (table.byPlayer || isTeam(seats)) return shares.at(-1);
    const groups = trickGroups(position);
    const team = teamOf(seats[0]);
    return shares[team] - sum(position.counts.filter((_, place) => place >= asked && teamOf(groups[place][0]) === team));
  }

  function withBid(bids, seats, key) {
    const [code, whose] = key.split("@");
    const bid = code === "0" && table.nil ? "nil" : code;
    if (whose) seats = [Number(whose)];
    else if (/^b\d/.test(bid)) seats = table.teams[teamOf(seats[0])];
    return { seats, bid, bids: bids.map((old, seat) => (seat === seats[0] ? bid : seats.includes(seat) ? "-" : old)) };
  }

  function teamMayBid(bids) {
    const nils = bids.filter(isNil).length;
    if (nils > 1 && table.oneNil) return false;
    return bids.includes(null) || nils === bids.length || sum(bids.map((bid) => Number(bid.replace(/\D/g, "")))) >= table.board;
  }

  function allowedKeys(position) {
    const { kind, seats } = ask(position);
    if (kind === "tricks") return upTo(mostTricks(position, seats)).map(String);
    const team = table.teams[teamOf(seats[0])];
    // Once the phone is a hand ahead it cannot know who is behind; the server warns on arrival.
    const blind = position.blind?.[teamOf(seats[0])] ?? true;
    const whose = seats.length > 1 ? seats.map((seat) => `@${seat}`) : [""];
    const keys = upTo(table.tricks, table.nil && seats.length > 1 ? 1 : 0).map(String);
    if (table.nil) keys.push(...whose.map((seat) => `nil${seat}`));
    if (table.blindNil && blind) keys.push(...whose.map((seat) => `bn${seat}`));
    if (table.blindMin !== null && blind && team.every((seat) => position.bids[seat] === null)) {
      keys.push(...upTo(table.tricks, table.blindMin).map((tricks) => `b${tricks}`));
    }
    return keys.filter((key) => {
      const { bids } = withBid(position.bids, seats, key);
      return teamMayBid(team.map((seat) => bids[seat]));
    });
  }

  function tap(position, key) {
    const { kind, seats } = ask(position);
    if (kind === "bid") {
      const made = withBid(position.bids, seats, key);
      return { position: { ...position, bids: made.bids }, text: `${subject(made.seats)} bid ${bidName(made.bid)}` };
    }
    const counts = [...position.counts, Number(key)];
    const next = { hand: position.hand + 1, dealer: (position.dealer + 1) % size, bids: position.bids.map(() => null), counts: [], bidsItself: false };
    return { position: counts.length < trickGroups(position).length ? { ...position, counts } : next, text: `${subject(seats)} took ${key}` };
  }

  return { ask, allowedKeys, tap, subject, bidName };
}
