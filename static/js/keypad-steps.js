// Whose number comes next and which keys are open, so that the keypad carries on without the laptop.
// It mirrors scorekeeper/engine/log/keypad.py, and scores nothing.
// A bid is its key: "4", "nil", "bn" for blind Nil, "b6" for blind 6. It is null until it is made,
// and "-" where a partner's figure is for both. An ask is `{ hand, kind, seats, again }`.
// A position names its hand by the id of a `known` one, and how many hands `ahead` of that it is.
import { counting, isNil, sum } from "./counting.js";

const isBlindNumber = (bid) => /^b\d/.test(bid);
const tricksIn = (bid) => Number((bid ?? "").replace(/\D/g, ""));
const bidName = (bid) => ({ nil: "Nil", bn: "blind Nil" })[bid] ?? (bid ?? "").replace("b", "blind ");

// From `first` to `last`, with both.
function range(first, last) {
  const numbers = [];
  for (let number = first; number <= last; number += 1) numbers.push(number);
  return numbers;
}

export function keypadSteps(table) {
  const size = table.players.length;
  const teamOf = (seat) => table.teams[seat % table.teams.length];
  const inTurn = (dealer) => range(1, size).map((places) => (dealer + places) % size);
  const bidOf = (code) => (code === "0" && table.nil ? "nil" : code);

  function subject(seats, { players, labels } = table) {
    const isTeam = teamOf(seats[0]).join() === seats.join();
    return isTeam ? labels[seats[0]] : seats.map((seat) => players[seat]).join(" & ");
  }

  // The ask that a tap on this seat's bid, or tricks, brings up.
  function aimed(position, kind, seat) {
    const { hand, bids } = position;
    if (kind === "tricks") {
      const { shareOf, isSettled } = counting(table, position);
      return { hand, kind, seats: shareOf(seat), again: isSettled(shareOf(seat)) };
    }
    const again = bids[seat] !== null;
    const joins = (member) => isNil(bids[seat]) || (again ? !isNil(bids[member]) : bids[member] === null);
    return { hand, kind, seats: table.teamBids ? teamOf(seat).filter(joins) : [seat], again };
  }

  // The ask that is due.
  function ask(position) {
    const { hand, dealer, bids } = position;
    if (position.bidsItself || !bids.includes(null)) {
      return { hand, kind: "tricks", seats: counting(table, position).due, again: false };
    }
    const waiting = inTurn(dealer).filter((seat) => bids[seat] === null);
    const begun = waiting.find((seat) => table.teamBids && teamOf(seat).some((member) => bids[member] !== null));
    return aimed(position, "bid", begun ?? waiting[0]);
  }

  // The teams, or players, whose tricks could be given in place of those that are asked for.
  function otherCounts(position, shown) {
    if (shown.kind === "bid") return [];
    return counting(table, position).shares.filter((share) => !share.includes(shown.seats[0]));
  }

  // The one bid that the others leave to this seat in Suicide or Mirrors, or null.
  function implied(bids, seat) {
    const leavesNil = (member) => member === seat || /\d/.test(bids[member]);
    if (table.bidRule === "suicide") return teamOf(seat).every(leavesNil) ? "nil" : null;
    const others = bids.filter((_, other) => other !== seat);
    const rest = table.spades - sum(others.map(tricksIn));
    const isKnown = table.bidRule === "mirrors" && table.spades && !others.includes(null);
    return isKnown && rest >= 0 && rest <= table.tricks ? bidOf(String(rest)) : null;
  }

  // Without those that the answer replaces, or that followed from them. A figure that partners share goes as a whole.
  function bidsBefore({ bids, dealer }, { seats, again }) {
    if (!again) return bids;
    const sharing = teamOf(seats[0]).filter((seat) => !isNil(bids[seat]));
    const isShared = seats.some((seat) => sharing.includes(seat)) && sharing.some((seat) => bids[seat] === "-");
    const kept = bids.map((bid, seat) => (seats.includes(seat) || (isShared && sharing.includes(seat)) ? null : bid));
    const follows = (seat) => seat === seats[0] || (bids[seat] && bids[seat] === implied(bids, seat) && !implied(kept, seat));
    kept[inTurn(dealer).reverse().find(follows)] = null;
    return kept;
  }

  // A key such as "nil@2" says whose Nil it is.
  function withBid(before, asked, key) {
    const [code, whose] = key.split("@");
    const bid = bidOf(code);
    let seats = asked;
    if (whose) seats = [Number(whose)];
    else if (isBlindNumber(bid)) seats = teamOf(asked[0]);
    const bids = [...before];
    for (const seat of seats) bids[seat] = seat === seats[0] ? bid : "-";
    return { seats, bid, bids: bids.map((each, seat) => each ?? implied(bids, seat)) };
  }

  function teamMayBid(bids) {
    const nils = bids.filter(isNil).length;
    if (nils > 1 && table.oneNil) return false;
    const hasBoard = table.nilWaivesBoard ? nils === 0 : nils < bids.length;
    return bids.includes(null) || !hasBoard || sum(bids.map(tricksIn)) >= table.board;
  }

  function allowedKeys(position, asked) {
    const { kind, seats } = asked;
    if (kind === "tricks") return range(0, counting(table, position).most(seats)).map(String);
    const team = teamOf(seats[0]);
    const before = bidsBefore(position, asked);
    // Once the phone is a hand ahead it cannot know who is behind; the server warns on arrival.
    const blind = position.blind?.[team[0]] ?? true;
    const whose = seats.length > 1 ? seats.map((seat) => `@${seat}`) : [""];
    const keys = range(table.nil && seats.length > 1 ? 1 : 0, table.tricks).map(String);
    if (table.nil) keys.push(...whose.map((seat) => `nil${seat}`));
    if (table.blindNil && blind) keys.push(...whose.map((seat) => `bn${seat}`));
    if (table.blindMin !== null && blind && team.every((seat) => before[seat] === null)) {
      keys.push(...range(table.blindMin, table.tricks).map((tricks) => `b${tricks}`));
    }
    return keys.filter((key) => {
      const { bids } = withBid(before, seats, key);
      return table.teams.every((each) => teamMayBid(each.map((seat) => bids[seat])));
    });
  }

  // The hand's bids and counts so far, such as { "bid:0": "4", "tricks:0,2": "6" }.
  function figuresOf(position) {
    const figures = {};
    for (const [seat, bid] of position.bids.entries()) {
      if (bid !== null) figures[`bid:${seat}`] = bid;
    }
    const { order } = counting(table, position);
    for (const [place, count] of position.counts.entries()) {
      if (count !== null) figures[`tricks:${order[place].join()}`] = String(count);
    }
    return figures;
  }

  // Returns the `position` after a key, the `figures` that the key's hand then has, and the `text` that tells of it.
  function tap(position, asked, key) {
    return asked.kind === "bid" ? tapBid(position, asked, key) : tapCount(position, asked, key);
  }

  function tapBid(position, asked, key) {
    const { seats, bid, bids } = withBid(bidsBefore(position, asked), asked.seats, key);
    const keepsCounts = bids.every((each, seat) => each !== null && isNil(each) === isNil(position.bids[seat]));
    const text = `${subject(seats)} ${asked.again ? "changed to" : "bid"} ${bidName(bid)}`;
    const after = { ...position, bids, counts: keepsCounts ? position.counts : [] };
    return { position: after, figures: figuresOf(after), text };
  }

  // The filled-in bids that are called after this seat's, before the keypad asks for another.
  function skippedAfter({ bids, dealer }, seat) {
    const later = inTurn(dealer).slice(inTurn(dealer).indexOf(seat) + 1);
    const skipped = [];
    for (const each of later) {
      if (!bids[each] || bids[each] !== implied(bids, each)) break;
      const name = table.players[each];
      skipped.push({ seat: each, name, bid: bids[each], text: `${name} bid ${bidName(bids[each])}` });
    }
    return skipped;
  }

  function withCount(position, seats, key) {
    return { ...position, counts: counting(table, position).withCount(seats, Number(key)) };
  }

  function tapCount(position, { seats }, key) {
    const counted = withCount(position, seats, key);
    const text = `${subject(seats)} took ${key}`;
    const figures = figuresOf(counted);
    if (counting(table, counted).inDoubt.length) return { position: counted, figures, text };
    const nextHand = {
      hand: position.hand + 1,
      known: position.known,
      ahead: position.ahead + 1,
      tied: false,
      dealer: (position.dealer + 1) % size,
      bids: position.bids.map(() => null),
      counts: [],
      bidsItself: false,
    };
    return { position: nextHand, figures, text };
  }

  function seatBid({ bids }, seat) {
    const team = teamOf(seat).map((member) => bids[member]);
    if (bids[seat] === null || isNil(bids[seat]) || !team.includes("-")) return bidName(bids[seat]);
    return `${team.some(isBlindNumber) ? "blind" : "team"} ${sum(team.map(tricksIn))}`;
  }

  function teamBid({ bids }, team) {
    const made = team.map((seat) => bids[seat]).filter((bid) => bid !== null && bid !== "-");
    const figures = made.filter((bid) => !isNil(bid));
    const parts = made.filter(isNil).map(bidName);
    if (figures.length) parts.unshift(`${isBlindNumber(figures[0]) ? "blind " : ""}${sum(figures.map(tricksIn))}`);
    return parts.join("+");
  }

  // Each team's bid and tricks in the hands that these taps have finished, and its bid in the one under way.
  function handsOf(taps, { past, position }) {
    const standing = [];
    for (const each of taps) {
      if (each.key === "undo") standing.pop();
      else standing.push(each);
    }
    const positions = [...past.slice(past.length - standing.length), position];
    const hands = [];
    for (const [place, { seats, key }] of standing.entries()) {
      const before = positions[place];
      if (positions[place + 1].hand === before.hand) continue;
      const { took } = counting(table, withCount(before, seats, key));
      const teams = table.teams.map((team) => ({ bid: teamBid(before, team), took: took(team) }));
      hands.push({ number: before.hand, teams });
    }
    if (position.bids.some(Boolean) || position.counts.length > 0) {
      const teams = table.teams.map((team) => ({ bid: teamBid(position, team) }));
      hands.push({ number: position.hand, teams });
    }
    return hands;
  }

  function isFirstBid(position, { kind, seats }) {
    return kind === "bid" && !position.bids.some(Boolean) && seats[0] === ask(position).seats[0];
  }

  function question(position, asked, names) {
    const { kind, seats, again } = asked;
    if (isFirstBid(position, asked)) return `First bid: ${subject(seats, names)}`;
    const bid = again ? "New bid" : "Bid";
    return `${kind === "tricks" ? table.words : bid} for ${subject(seats, names)}`;
  }

  const shortQuestion = (position, asked) => question(position, asked, asked.seats.length > 1 ? table.short : table.shortAlone);

  // What the middle of the table says.
  function state({ hand, tied, bidsItself }) {
    // Only an offline phone gets here, and it cannot know the score.
    if (table.lastHand && hand > table.lastHand && !tied) return `Hand ${hand} counts only after a tie`;
    let text = `Hand ${hand}`;
    if (hand <= table.lastHand) text += ` of ${table.lastHand}`;
    if (tied) text += " breaks the tie";
    else if (bidsItself) text += " bids itself";
    return text;
  }

  return { ask, aimed, otherCounts, allowedKeys, figuresOf, tap, skippedAfter, bidOf, seatBid, handsOf, isFirstBid, question, shortQuestion, state };
}
