#include "games/pandemic/agents/evaluation/planner_weights.hpp"

#include <array>

namespace kibitz::pandemic {

std::span<const Weight<PlannerWeights>> planner_weight_table() {
  using W = PlannerWeights;
  static constexpr auto kTable = std::to_array<Weight<W>>({
      {"cube_1", &W::cube_1, "A city's first cube"},
      {"cube_2", &W::cube_2, "Its second"},
      {"cube_3", &W::cube_3, "Its third"},
      {"risk_1", &W::risk_1, "The first cube again, times the chance that the city is drawn"},
      {"risk_2", &W::risk_2, "The same for the second"},
      {"risk_3", &W::risk_3, "The same for the third"},
      {"risk_next", &W::risk_next, "A third cube, times the chance of the very next step"},
      {"risk_fade", &W::risk_fade, "How a draw's weight fades with each further step"},
      {"risk_links", &W::risk_links, "How much each link adds to a third cube's risk"},
      {"risk_epidemic", &W::risk_epidemic, "A first cube, times the chance of an epidemic there"},
      {"stray_cube", &W::stray_cube, "A cube outside its own colour, against one inside"},
      {"cured_cube", &W::cured_cube, "A cube of a cured colour, against others"},
      {"chain", &W::chain, "A full neighbour of a full city, times the chance of its draw"},
      {"shield", &W::shield, "How much of a protected city's risk is lifted"},
      {"supply", &W::supply, "Low supply: the square of the cubes short of a margin"},
      {"supply_margin", &W::supply_margin, "That margin"},
      {"outbreak_growth", &W::outbreak_growth,
       "How much each outbreak so far raises all dangers, as an exponent"},
      {"late_calm", &W::late_calm, "The draws left at which cubes count for half"},
      {"eradication", &W::eradication, "An eradicated disease, with the whole game ahead"},
      {"eradication_fade", &W::eradication_fade, "How that fades with each city still infected"},
      {"reach", &W::reach, "The share of a danger lifted by a pawn on the spot"},
      {"reach_fade", &W::reach_fade, "How that fades with each step away"},
      {"reach_later", &W::reach_later, "The steps that a turn's wait counts for"},
      {"reach_medic", &W::reach_medic, "The steps that the Medic's skill counts for"},
      {"coverage", &W::coverage, "The mean distance to a station, with the whole game ahead"},
      {"near_station", &W::near_station, "A pawn's distance to a station"},
      {"cure", &W::cure, "A cure, over a whole set in hand"},
      {"lacks_1", &W::lacks_1, "The last card of a set"},
      {"lacks_2", &W::lacks_2, "The card before"},
      {"lacks_3", &W::lacks_3, "The one before that"},
      {"lacks_4", &W::lacks_4, "Each earlier one"},
      {"draw_odds", &W::draw_odds, "The chance of drawing the missing cards in time"},
      {"runner_up", &W::runner_up, "The second-best holder's progress, against the best's"},
      {"set_to_station", &W::set_to_station, "A whole set's distance to a station"},
      {"near_set_to_station", &W::near_set_to_station, "The same for a set that lacks one card"},
      {"scarcity", &W::scarcity, "A colour with no card to spare"},
      {"scarcity_fade", &W::scarcity_fade, "How that fades with each spare card"},
      {"urgency", &W::urgency, "How much cures gain with the cures needed for each draw left"},
      {"urgency_cards", &W::urgency_cards, "The same for the cards that the sets lack"},
      {"share_far", &W::share_far, "A partner's card, wherever the two are"},
      {"share_meet", &W::share_meet, "More when both stand in its city"},
      {"share_first_fade", &W::share_first_fade,
       "How that fades with each step for the pawn that moves first"},
      {"share_second_fade", &W::share_second_fade, "The same for the other pawn"},
      {"share_ready", &W::share_ready,
       "More when one waits there and the other can come in its turn"},
      {"share_ready_fade", &W::share_ready_fade, "How that fades with each step"},
      {"share_researcher", &W::share_researcher, "More for the Researcher's card, side by side"},
      {"share_researcher_fade", &W::share_researcher_fade, "How that fades with each step apart"},
      {"share_more", &W::share_more, "Further cards, against the easiest"},
      {"card", &W::card, "Any city card"},
      {"overflow", &W::overflow, "A card that the coming draw will push out"},
      {"overflow_later", &W::overflow_later, "The same for a later draw"},
      {"crowding", &W::crowding, "Each card for a set that leaves a hand no room to draw"},
      {"airlift", &W::airlift, "Airlift, unplayed"},
      {"forecast", &W::forecast, "Forecast, unplayed"},
      {"government_grant", &W::government_grant, "Government Grant, unplayed"},
      {"one_quiet_night", &W::one_quiet_night, "One Quiet Night, unplayed"},
      {"resilient_population", &W::resilient_population, "Resilient Population, unplayed"},
  });
  return kTable;
}

}  // namespace kibitz::pandemic
