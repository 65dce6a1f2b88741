"""The helpers that templates may call, on screen and on paper."""

from jinja2 import Environment

from scorekeeper.engine import cards, words
from scorekeeper.engine.log.players import takeovers
from scorekeeper.engine.log.texts import took_text
from scorekeeper.engine.play.books import fact_text
from scorekeeper.engine.play.tricks import place_name
from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.engine.rules.table import in_a_sentence, is_unnamed
from scorekeeper.engine.scoring.outlook import points_to_go
from scorekeeper.engine.scoring.penalties import ruling_text
from scorekeeper.formats import summaries
from scorekeeper.formats.short_names import short_names, shortened
from scorekeeper.rulebook.sentences import rule_sentences, rules_in_a_line
from scorekeeper.stats import story
from scorekeeper.tournaments.reports import dates, rounds
from scorekeeper.tournaments.schedule import is_overdue, next_stage_day
from scorekeeper.tournaments.series import best_of

from .chart import race_chart
from .lettering import fit


def add_helpers(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        figure=words.figure,
        signed=words.signed,
        counted=words.count,
        listing=words.listing,
        by_name=lambda items: sorted(items, key=lambda item: words.alphabetical(item.name)),
        card_name=cards.card_name,
        time_of_day=words.time_of_day,
        long_date=summaries.long_date,
        short_date=dates.short_date,
        numbered=lambda items: list(enumerate(items)),
        ordinal=rounds.ordinal,
        in_a_sentence=in_a_sentence,
        sentence=words.capitalised,
    )
    environment.tests.update(unnamed=is_unnamed, of_suit=lambda card, deck, suit: deck.suit[card] == suit)
    environment.globals.update(
        SUIT_SYMBOLS=cards.SUIT_SYMBOLS,
        SUIT_NAMES=cards.SUIT_NAMES,
        fact_text=fact_text,
        took_text=took_text,
        JOKERS=cards.JOKERS,
        bids_by_name=summaries.bids_by_name,
        start_note=summaries.start_note,
        short_names=short_names,
        shortened=shortened,
        takeovers=takeovers,
        footnotes=summaries.footnotes,
        seat_bid=summaries.seat_bid,
        game_name=summaries.game_name,
        file_stem=summaries.file_stem,
        stem_of=summaries.stem_of,
        highlights=story.highlights,
        result_line=story.result_line,
        winners_line=story.winners_line,
        marks_of=summaries.marks_of,
        team_bid=summaries.team_bid,
        place_name=place_name,
        points_to_go=points_to_go,
        fit_lettering=fit,
        race_chart=race_chart,
        rule_sentences=rule_sentences,
        rules_in_a_line=rules_in_a_line,
        rules_name=rules_name,
        ruling_text=ruling_text,
        now_playing=rounds.now_playing,
        round_name=rounds.round_name,
        stage_name=rounds.stage_name,
        match_name=rounds.match_name,
        result_text=rounds.result_text,
        whole_match_text=rounds.whole_match_text,
        out_of_the_pools=rounds.out_of_the_pools,
        report_text=rounds.report_text,
        round_and_game=rounds.round_and_game,
        match_score=rounds.match_score,
        best_of=best_of,
        appointment_text=dates.appointment_text,
        is_overdue=is_overdue,
        next_stage_day=next_stage_day,
    )
