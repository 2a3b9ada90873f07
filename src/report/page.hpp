#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lab/store/results.hpp"
#include "report/replays.hpp"
#include "report/report_files.hpp"
#include "report/table.hpp"

namespace kibitz::lab {

// One HTML file that needs nothing else, with its charts and tables. All text given to it is
// escaped.
class Page {
 public:
  // With the title, and any gaps and overlaps to warn of.
  explicit Page(const Results& results);

  // The opening lines: `answer` in large type, under `title` if the page has several.
  void lead(std::string_view answer, std::string_view detail, std::string_view title = "");
  // Later sections belong to this part of the page.
  void part(std::string_view title);
  void section(std::string_view title, std::string_view explanation = "");
  void note(std::string_view text);
  void table(const Table& table);
  // Closed until the reader opens it.
  void folded(std::string_view summary, const Table& table);
  // A section of links that open these games on the board of `game`.
  void replays(std::string_view game, const Replays& replays);

  template <class Chart>
  void chart(std::string_view name, const Chart& chart) {
    figure(name, [&](double width) { return chart.draw(width); });
  }

  // The page itself, each chart as SVG, and each table of figures as LaTeX.
  [[nodiscard]] ReportFiles files() const;

 private:
  [[nodiscard]] std::string html() const;
  // Under a name that no other has.
  void add_file(std::string_view folder, std::string_view name, std::string_view extension,
                std::string contents);
  void keep_table(std::string_view other_name, const Table& table);
  void figure(std::string_view name, const std::function<std::string(double)>& draw);
  std::string anchor(std::string_view title);

  std::string kind_;
  std::string title_;
  std::string warnings_;
  std::string leads_;
  std::string contents_;
  std::string body_;
  std::string viewer_style_;
  std::string scripts_;
  std::string part_;
  // The section's title, until a table has been named after it.
  std::string table_name_;
  bool section_open_ = false;
  std::map<std::string, int> anchors_;
  ReportFiles files_;
};

// How to get these games again: the source, and each option with the values that it took.
void add_provenance(Page& page, const Results& results);

Page study_page(const Results& results);
Page tournament_page(const Results& results);

}  // namespace kibitz::lab
