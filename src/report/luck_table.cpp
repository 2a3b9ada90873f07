#include "report/luck_table.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/words.hpp"
#include "lab/analysis/luck.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::lab {

Table luck_table(const Results& results, const Comparison& comparison) {
  // An estimate can stray beyond what is possible.
  const auto possible = [](double rate) { return std::clamp(rate, 0.0, 1.0); };
  Table table{{"Agent", "Luck-corrected win rate", "95% interval"}};
  for (const Contender& team : comparison.teams) {
    const auto rate = luck_corrected(results, team.shared);
    if (!rate || !rate->interval.known()) continue;
    // Nothing of such an interval would be left, and it would pass for certainty.
    if (rate->interval.high <= 0 || rate->interval.low >= 1) continue;
    table.rows.push_back(
        {team.label(), percent(possible(rate->value)),
         percent_range({possible(rate->interval.low), possible(rate->interval.high)})});
  }
  return table;
}

void add_luck_json(Json& summary, const Results& results, const Sample& sample) {
  if (const auto rate = luck_corrected(results, sample)) {
    summary["luck_corrected"] = {
        {"win_rate", rate->value},
        {"interval", Json::array({rate->interval.low, rate->interval.high})}};
  }
}

}  // namespace kibitz::lab
