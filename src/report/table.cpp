#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace kibitz::lab {
namespace {

std::vector<std::vector<std::string>> plain_lines(const Table& table) {
  std::vector<std::vector<std::string>> lines = {table.headings};
  for (const std::vector<Field>& row : table.rows) {
    std::vector<std::string>& line = lines.emplace_back();
    for (const Field& field : row) line.push_back(printable(field.text));
  }
  return lines;
}

std::string escape_latex(std::string_view text, bool numbers) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  // A row must not start with [ or *, which the \\ before it would take for its own.
  constexpr auto kSpellings = std::to_array<Spelling>({{"\\", "\\textbackslash{}"},
                                                       {"~", "\\textasciitilde{}"},
                                                       {"^", "\\textasciicircum{}"},
                                                       {"<", "\\textless{}"},
                                                       {">", "\\textgreater{}"},
                                                       {"|", "\\textbar{}"},
                                                       {"[", "{[}"},
                                                       {"*", "{*}"},
                                                       {"–", "--"},
                                                       {"µ", "$\\mu$"},
                                                       {"±", "$\\pm$"}});
  const std::string plain = printable(text);
  std::string latex;
  for (std::string_view rest = plain; !rest.empty();) {
    const auto* const found = std::ranges::find_if(
        kSpellings, [&](const Spelling& spelling) { return rest.starts_with(spelling.first); });
    const bool listed = found != kSpellings.end();
    if (rest.substr(0, 1).find_first_of("#$%&_{}") == 0) latex += '\\';
    latex += listed ? found->second : numbers && rest[0] == '-' ? "$-$" : rest.substr(0, 1);
    rest.remove_prefix(listed ? found->first.size() : 1);
  }
  return latex;
}

}  // namespace

std::string table_text(const Table& table) {
  const std::vector<std::vector<std::string>> lines = plain_lines(table);
  std::vector<std::size_t> widths(table.headings.size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], text_width(line[i]));
  }
  std::string text;
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string gap(widths[i] - text_width(line[i]), ' ');
      text += "  " + printable(i < table.labels ? line[i] + gap : gap + line[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string table_html(const Table& table) {
  const auto kind = [&](std::size_t column) { return column < table.labels ? " class=\"w\"" : ""; };
  std::string html = fmt::format("<div class=\"scroll{}\" tabindex=\"0\"><table>\n<thead><tr>",
                                 table.dense ? " dense" : "");
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    html += fmt::format("<th scope=\"col\"{}>{}</th>", kind(i), escape_html(table.headings[i]));
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const std::vector<Field>& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto& [text, detail, shade] = row[i];
      html += fmt::format(
          "<{0}{1}{2}{3}>{4}{5}</{0}>", i == 0 ? "th" : "td", i == 0 ? " scope=\"row\"" : "",
          kind(i), shade ? fmt::format(" style=\"--shade:{:.2f}\"", *shade) : "", escape_html(text),
          detail.empty() ? "" : "<small>" + escape_html(detail) + "</small>");
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string table_csv(const Table& table) {
  std::string csv;
  for (const auto& line : plain_lines(table)) csv += csv_row(line);
  return csv;
}

std::string table_latex(const Table& table) {
  const auto line = [&](const auto& fields, bool headings) {
    std::string text;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Field& field = fields[i];
      const bool numbers = !headings && i >= table.labels;
      text += (i == 0 ? "" : " & ") + escape_latex(field.text, numbers);
      if (field.detail.empty()) continue;
      text += fmt::format(" {{\\scriptsize ({})}}", escape_latex(field.detail, numbers));
    }
    return text + " \\\\\n";
  };
  const std::size_t labels = std::min(table.labels, table.headings.size());
  std::string latex = fmt::format(
      "% Needs \\usepackage{{booktabs}}.\n\\begin{{tabular}}{{{}{}}}\n\\toprule\n{}\\midrule\n",
      std::string(labels, 'l'), std::string(table.headings.size() - labels, 'r'),
      line(table.headings, true));
  for (const std::vector<Field>& row : table.rows) latex += line(row, false);
  return latex + "\\bottomrule\n\\end{tabular}\n";
}

std::string escape_html(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      default: html += c;
    }
  }
  return html;
}

}  // namespace kibitz::lab
