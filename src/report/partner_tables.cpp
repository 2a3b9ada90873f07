#include "report/partner_tables.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/words.hpp"
#include "report/study_summary.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::lab {

Table partners_table(const PartnerResults& results, const Comparison& comparison,
                     const GameInfo& game) {
  const bool by_score = comparison.by_score;
  const auto figure = [&](const Summary& summary) {
    return by_score ? decimal(summary.score.value) : percent(summary.win_rate.value);
  };
  const auto with_interval = [&](const Summary& summary) {
    return fmt::format("{} ({})", figure(summary),
                       by_score ? decimal_range(summary.score.interval)
                                : percent_range(summary.win_rate.interval));
  };
  Table table{{(by_score ? game.score_label : "Win rate") + " beside"}};
  for (const std::string& partner : results.partners) table.rows.emplace_back(1, partner);
  std::vector<Field> mean = {"Mean"};
  std::vector<Field> worst = {"Worst"};
  for (const auto& [agent, beside, place] : results.rows) {
    table.headings.push_back(agent->label());
    for (std::size_t i = 0; i < beside.size(); ++i)
      table.rows[i].emplace_back(with_interval(beside[i]));
    mean.emplace_back(with_interval(agent->summary));
    worst.emplace_back(fmt::format("{} ({})", figure(beside[place]), results.partners[place]));
  }
  table.rows.insert(table.rows.end(), {mean, worst});
  return table;
}

Json partners_json(const PartnerResults& results) {
  Json rows = Json::array();
  for (const auto& [agent, beside, worst] : results.rows) {
    Json partners = Json::array();
    for (std::size_t i = 0; i < beside.size(); ++i)
      partners.push_back(summary_json(results.partners[i], agent->ceiling, beside[i]));
    rows.push_back({{"agent", agent->name},
                    {"mean", summary_json(agent->name, agent->ceiling, agent->summary)},
                    {"worst", partners[worst]},
                    {"beside", partners}});
  }
  return rows;
}

}  // namespace kibitz::lab
