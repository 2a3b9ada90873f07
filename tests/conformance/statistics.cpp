#include "stats/statistics.hpp"

#include <cmath>
#include <map>

#include "base/text.hpp"
#include "conformance/conformance.hpp"
#include "stats/sprt.hpp"

namespace kibitz::conformance {
namespace {

// The inputs of a row, written as "wins=60 ldw=1,2,3".
class StatisticInputs {
 public:
  explicit StatisticInputs(const std::string& text) {
    for (const std::string& pair : split(text, ' ')) {
      const std::vector<std::string> parts = split(pair, '=');
      for (const std::string& number : split(parts.at(1), ',')) {
        values_[parts[0]].push_back(parse_number(number).value());
      }
    }
  }

  [[nodiscard]] const std::vector<double>& list(const std::string& key) const {
    return values_.at(key);
  }
  double operator[](const std::string& key) const { return list(key).at(0); }
  [[nodiscard]] std::vector<double> counts() const {
    if (values_.contains("losses")) return {(*this)["losses"], (*this)["wins"]};
    return list(values_.contains("pairs") ? "pairs" : "ldw");
  }

 private:
  std::map<std::string, std::vector<double>> values_;
};

std::map<std::string, double> our_statistics(const std::string& method, const StatisticInputs& in) {
  const auto ends = [](Interval interval) {
    return std::map<std::string, double>{{"lower", interval.low}, {"upper", interval.high}};
  };
  if (method == "sprt_bounds") return ends(sprt_bounds({.alpha = in["alpha"], .beta = in["beta"]}));
  if (method == "wilson_95") return ends(wilson_interval(in["wins"] / in["games"], in["games"]));
  if (method == "mcnemar") {
    const PairedWins wins{.only_first = static_cast<std::uint64_t>(in["only_a"]),
                          .only_second = static_cast<std::uint64_t>(in["only_b"])};
    return {{"p_exact", mcnemar_exact(wins)}, {"p_chi2_uncorrected", mcnemar_approximate(wins)}};
  }
  if (method == "paired_t") {
    const PairedT test = paired_t(in.list("differences"));
    return {{"t", test.t}, {"p_two_sided", test.difference.p}};
  }
  if (method == "elo") {
    const auto [elo, normalized, superiority] = match_elo(in.counts());
    return {{"elo", elo.value},
            {"half_width_95", (elo.interval.high - elo.interval.low) / 2},
            {"nelo", normalized},
            {"los_percent", 100 * superiority}};
  }
  const std::map<std::string, EloModel> models = {{"sprt_binomial", EloModel::kLogistic},
                                                  {"gsprt_logistic", EloModel::kLogistic},
                                                  {"gsprt_normalized", EloModel::kNormalized},
                                                  {"sprt_drawelo", EloModel::kBayesian}};
  return {{"llr", log_likelihood_ratio({in["elo0"], in["elo1"], models.at(method)}, in.counts())}};
}

void check_statistic(const std::vector<std::string>& row) {
  const StatisticInputs inputs(row.at(1));
  const double ours = our_statistics(row[0], inputs).at(row.at(2));
  const double expected = parse_number(row.at(3)).value();
  // With two outcomes the general test is the binomial one, but for taking a count of 0 as 0.001.
  const bool padded = row[0] == "sprt_binomial" && inputs["losses"] * inputs["wins"] == 0;
  const double tolerance = padded ? 2e-4 : 1e-7 * std::abs(expected) + 1e-12;
  if (std::abs(ours - expected) <= tolerance) return;
  throw std::runtime_error(fmt::format("{} is {}, but should be {}", row[2], ours, expected));
}

const Area kStatistics("statistics", [](Checker& checker) {
  const auto table = checker.read("statistics/stats_reference.tsv");
  if (!table) return;
  for (const std::string& line : split(*table, '\n')) {
    if (line.empty() || line.starts_with("method")) continue;
    const std::vector<std::string> row = split(line, '\t');
    checker.check(line, [&] { check_statistic(row); });
  }
});

}  // namespace
}  // namespace kibitz::conformance
