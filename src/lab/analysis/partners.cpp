#include "lab/analysis/partners.hpp"

#include <algorithm>
#include <iterator>

namespace kibitz::lab {

std::optional<PartnerResults> partner_results(const Comparison& comparison) {
  PartnerResults results;
  for (const CellResults* each : comparison.teams[0].shared) {
    const std::string partner = each->cell.partner();
    if (!partner.empty() && std::ranges::count(results.partners, partner) == 0)
      results.partners.push_back(partner);
  }
  if (results.partners.empty()) return {};
  for (const Contender& agent : comparison.teams) {
    std::vector<Summary> beside;
    for (const std::string& partner : results.partners) {
      Sample sample;
      std::ranges::copy_if(agent.shared, std::back_inserter(sample), [&](const CellResults* each) {
        return each->cell.partner() == partner;
      });
      beside.push_back(summarise(sample));
    }
    const auto worst = std::ranges::min_element(beside, {}, [&](const Summary& summary) {
      return comparison.by_score ? summary.score.value : summary.win_rate.value;
    });
    results.rows.push_back({&agent, beside, static_cast<std::size_t>(worst - beside.begin())});
  }
  return results;
}

}  // namespace kibitz::lab
