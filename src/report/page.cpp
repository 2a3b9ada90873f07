#include "report/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "base/words.hpp"
#include "report/replay_json.hpp"
#include "report_style.hpp"

namespace kibitz::lab {

namespace {

// A word joiner on each side of a dash keeps "42–53%" on one line.
std::string unbroken_ranges(std::string html) {
  constexpr std::string_view kDash = "–";
  constexpr std::string_view kJoined = "&#8288;–&#8288;";
  for (auto at = html.find(kDash); at != std::string::npos;
       at = html.find(kDash, at + kJoined.size())) {
    html.replace(at, kDash.size(), kJoined);
  }
  return html;
}

// The values that an option took, and the whole of each that the page shows in short.
void add_option_rows(Table& table, const Results& results, std::size_t option) {
  std::set<std::string_view> seen = {""};
  std::vector<std::string_view> values;
  for (const CellResults& each : results.cells) {
    const CellSetting& setting = each.cell.settings.at(option);
    if (!seen.insert(setting.value).second) continue;
    if (setting.shown() == setting.value) {
      values.push_back(setting.value);
    } else {
      table.rows.push_back({setting.key + ' ' + setting.shown(),
                            fmt::format("{}", fmt::join(split(setting.value, '\n'), "; "))});
    }
  }
  if (values.empty()) return;
  table.rows.push_back(
      {results.cells[0].cell.settings[option].key, fmt::format("{}", fmt::join(values, ", "))});
}

}  // namespace

Page::Page(const Results& results)
    : kind_(results.header.game.cooperative ? "study" : "tournament"),
      title_(results.header.title.empty() ? results.header.game.title : results.header.title) {
  for (const std::string& warning : results.warnings) {
    warnings_ += fmt::format("<p class=\"warning\">{}</p>\n", escape_html(warning));
  }
}

std::string Page::anchor(std::string_view title) {
  const std::string stem = file_stem(title);
  const int uses = ++anchors_[stem];
  return uses == 1 ? stem : fmt::format("{}.{}", stem, uses);
}

void Page::lead(std::string_view answer, std::string_view detail, std::string_view title) {
  leads_ += fmt::format(
      "<div class=\"lead\">{}<p class=\"answer\">{}</p><p class=\"detail\">{}</p></div>\n",
      title.empty() ? "" : "<p class=\"kicker\">" + escape_html(title) + "</p>",
      unbroken_ranges(escape_html(answer)), escape_html(detail));
}

void Page::part(std::string_view title) {
  if (std::exchange(section_open_, false)) body_ += "</section>\n";
  part_ = title;
  if (title.empty()) return;
  const std::string id = anchor(title);
  contents_ += fmt::format("<a href=\"#{}\">{}</a>\n", id, escape_html(title));
  body_ += fmt::format("<h2 class=\"part\" id=\"{}\">{}</h2>\n", id, escape_html(title));
}

void Page::section(std::string_view title, std::string_view explanation) {
  if (std::exchange(section_open_, true)) body_ += "</section>\n";
  const std::string id = anchor(title);
  if (part_.empty()) contents_ += fmt::format("<a href=\"#{}\">{}</a>\n", id, escape_html(title));
  body_ += fmt::format("<section id=\"{0}\"><{1}>{2}</{1}>\n", id, part_.empty() ? "h2" : "h3",
                       escape_html(title));
  table_name_ = title;
  if (!explanation.empty()) note(explanation);
}

void Page::note(std::string_view text) {
  body_ += "<p class=\"note\">" + escape_html(text) + "</p>\n";
}

void Page::add_file(std::string_view folder, std::string_view name, std::string_view extension,
                    std::string contents) {
  const std::string stem =
      fmt::format("{}/{}{}", folder, part_.empty() ? "" : file_stem(part_) + '-', file_stem(name));
  std::string file = fmt::format("{}.{}", stem, extension);
  for (int n = 2; files_.contains(file); ++n) file = fmt::format("{}-{}.{}", stem, n, extension);
  files_[file] = std::move(contents);
}

void Page::keep_table(std::string_view other_name, const Table& table) {
  if (table.labels >= table.headings.size()) return;
  const std::string name = std::exchange(table_name_, "");
  add_file("tables", name.empty() ? other_name : name, "tex", table_latex(table));
}

void Page::table(const Table& table) {
  body_ += table_html(table);
  keep_table("table", table);
}

void Page::folded(std::string_view summary, const Table& table) {
  body_ += fmt::format("<details><summary>{}</summary>\n{}</details>\n", escape_html(summary),
                       table_html(table));
  keep_table(summary, table);
}

// web/report/main.tsx relies on these links, on the section's anchor and on the order of the
// styles.
void Page::replays(std::string_view game, const Replays& replays) {
  if (replays.games.empty() && replays.omissions.empty()) return;
  part("");
  section("Games to replay",
          "Step through a game on the board, with any bot's log beside it. For another game, run "
          "“kibitz report DIR --game I”.");
  body_ += "<ul class=\"replays\">\n";
  int number = 0;
  for (const Replay& each : replays.games) {
    body_ += fmt::format("<li><a href=\"#replay-{}\">{}</a><p class=\"note\">{}</p></li>\n",
                         ++number, escape_html(each.title), escape_html(each.detail));
    scripts_ +=
        fmt::format("<script type=\"application/json\" data-game=\"replay-{}\">{}</script>\n",
                    number, each.json);
  }
  body_ += "</ul>\n";
  for (const std::string& omission : replays.omissions) note(omission);
  if (replays.games.empty()) return;
  const ReplayViewer& viewer = viewer_for(game);
  viewer_style_ = fmt::format("<style media=\"not all\">{}</style>\n", viewer.style);
  scripts_ += fmt::format("<script type=\"module\">{}</script>\n", viewer.script);
}

// Shrinking a chart to a phone's width would make its text unreadable, so it is drawn twice.
void Page::figure(std::string_view name, const std::function<std::string(double)>& draw) {
  constexpr double kWide = 760;
  constexpr double kNarrow = 340;
  std::string wide = draw(kWide);
  body_ +=
      fmt::format("<figure><div class=\"wide\">{}</div><div class=\"narrow\">{}</div></figure>\n",
                  wide, draw(kNarrow));
  add_file("charts", name, "svg", std::move(wide));
}

ReportFiles Page::files() const {
  ReportFiles files = files_;
  files[kReportPage] = html();
  return files;
}

std::string Page::html() const {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0} · Kibitz {1}</title>
<style>
{2}</style>
{8}</head>
<body>
<header>
<p class="kicker">Kibitz {1}</p>
<h1>{0}</h1>
{3}{4}<nav aria-label="Contents">
{5}</nav>
</header>
<main>
{6}{7}</main>
{9}</body>
</html>
)",
                     escape_html(title_), kind_, report_style(), leads_, warnings_, contents_,
                     body_, section_open_ ? "</section>\n" : "", viewer_style_, scripts_);
}

void add_provenance(Page& page, const Results& results) {
  const Header& header = results.header;
  page.part("");
  page.section("About these results",
               "The same source, options and seed give the same games, unless an agent works to a "
               "clock or draws its own luck. Beside this page are the results as CSV files, "
               "each chart as SVG in the folder “charts”, and each table as LaTeX in “tables”.");
  Table table{{"Item", "Value"}, 2};
  table.rows = {{"game", header.game.name},
                {"games played", grouped(results.games())},
                {"seed", header.seed.shown()}};
  if (!header.game.source.empty()) table.rows.push_back({"source digest", header.game.source});
  for (std::size_t i = 0; i < results.cells[0].cell.settings.size(); ++i) {
    add_option_rows(table, results, i);
  }
  std::set<std::string> named;
  for (const CellResults& each : results.cells) {
    for (const Member& member : each.cell.members) {
      const bool renamed = !member.name.starts_with(printable(trim(member.spec)));
      if (renamed && named.insert(member.name).second)
        table.rows.push_back({member.name, member.spec});
    }
  }
  page.table(table);
}

}  // namespace kibitz::lab
