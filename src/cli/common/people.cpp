#include "cli/common/people.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "cli/common/limit_flags.hpp"
#include "people/analysis/export.hpp"
#include "people/analysis/report.hpp"
#include "people/site/output_files.hpp"
#include "people/site/rehearsal.hpp"
#include "process/program.hpp"
#include "server/net/network.hpp"
#include "server/net/secrets.hpp"

namespace kibitz::cli {
namespace {

constexpr int kMostRehearsed = 1'000;

void warn_of(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings)
    fmt::print(stderr, "kibitz: {}\n", printable(warning));
}

void refuse_with_people(const Arguments& arguments, std::initializer_list<const char*> flags) {
  for (const char* flag : flags) {
    if (!arguments.has(flag)) continue;
    throw InputError(fmt::format("{} does not go with a study with people; leave it out", flag));
  }
}

// The folder of a study that has ended may never meet a server again.
people::DataSet private_data_set(const Catalog& catalog, const std::filesystem::path& folder) {
  people::DataSet data = people::read_data_set(catalog, folder);
  server::close_to_others(folder);
  return data;
}

}  // namespace

std::optional<people::Study> study_from(const Arguments& arguments, const Catalog& catalog) {
  const std::optional<std::string> file = arguments.text("--study");
  if (!file) {
    if (arguments.has("--rehearse")) throw InputError("--rehearse needs --study FILE");
    return {};
  }
  refuse_with_people(arguments, {"--bot", "--map", "--pace"});
  people::Study study = people::read_study(catalog, *file, read_limits(arguments));
  warn_of(people::file_warnings(study));
  // The logs of requests and of games are about participants too.
  umask(S_IRWXG | S_IRWXO);
  return study;
}

// A rehearsal of a changed design gets a new folder, since rehearsing and editing go together.
std::filesystem::path study_folder(const Arguments& arguments, const people::Study& study) {
  constexpr std::size_t kDigits = 6;
  const std::string stem = std::filesystem::path(*arguments.text("--study")).stem().string();
  const std::string mark = digest(json_text(people::design_json(study.design))).substr(0, kDigits);
  return arguments.text("--data").value_or(
      stem + (arguments.has("--rehearse") ? "-rehearsal-" + mark : "-data"));
}

std::unique_ptr<people::StudySite> open_study(server::Site& site, people::Study study) {
  auto opened = std::make_unique<people::StudySite>(site, std::move(study));
  if (opened->roster().empty()) warn_of(people::try_teammates(opened->study()));
  warn_of(opened->changes());
  return opened;
}

std::string study_links(const people::StudySite& site, const std::string& origin) {
  const people::Logistics& logistics = site.study().design.logistics;
  return fmt::format(
      "For participants: {0}/study{1}\n"
      "For you alone:    {0}/study/researcher#{2}\n",
      origin,
      logistics.id_required ? fmt::format("?{}={}", logistics.id_parameter, people::kIdPlaceholder)
                            : "",
      site.roster().secret());
}

int rehearse(const Arguments& arguments, const Catalog& catalog, people::Study study,
             server::SiteOptions options) {
  const auto count = static_cast<int>(*arguments.integer("--rehearse", {1, kMostRehearsed}));
  if (!arguments.has("--log")) {
    options.log = [](std::string_view line) {
      if (line.find(" forfeits ") != std::string_view::npos) warn_of({std::string(line)});
    };
  }
  // It is only the loop that is needed.
  const auto network = server::Network::listen("127.0.0.1", 0);
  server::Site site(*network, server::SiteCatalog(catalog), options);
  const std::unique_ptr<people::StudySite> study_site = open_study(site, std::move(study));
  study_site->hurry();
  fmt::print(stderr, "Rehearsing with {}...\n", counted(count, "scripted participant"));
  const people::Rehearsal rehearsal(site, *study_site, count, server::secret_seed(),
                                    [&] { network->stop(); });
  network->run(site);
  const std::string folder = printable(quote_word(options.data.string()));
  fmt::print(
      "{0}\nTo see what a study of this design gives:\n"
      "  kibitz report {1}\n  kibitz export {1}\n  kibitz serve --study {2} --data {1}\n",
      rehearsal.audit(people::read_data_set(catalog, options.data)), folder,
      printable(quote_word(*arguments.text("--study"))));
  return 0;
}

bool holds_people(const std::filesystem::path& folder) { return people::is_site_folder(folder); }

int export_people(const Arguments& arguments, const Catalog& catalog) {
  refuse_with_people(arguments, {"--format", "--agent", "--set", "--game"});
  const std::filesystem::path source = arguments.operands()[0];
  const std::string folder = arguments.out().value_or((source / "export").string());
  const Descriptor writing = people::delay_removal(source);
  const people::DataSet data = private_data_set(catalog, source);
  people::write_export(data, folder);
  std::size_t games = 0;
  std::size_t scripted = 0;
  for (const people::ParticipantData& entry : data.participants) {
    games += entry.games.size();
    scripted += entry.participant.scripted ? 1 : 0;
  }
  if (arguments.json()) {
    print_json({{"games", games},
                {"folder", folder},
                {"participants", data.participants.size()},
                {"scripted", scripted}});
    return 0;
  }
  fmt::print("Wrote {}{} and {} to {}\n", counted(data.participants.size(), "participant"),
             scripted > 0 ? fmt::format(" ({} scripted)", scripted) : "", counted(games, "game"),
             printable(folder));
  return 0;
}

int report_people(const Arguments& arguments, const Catalog& catalog) {
  refuse_with_people(arguments, {"--agent", "--set", "--game"});
  if (arguments.operands().size() > 1) {
    throw InputError("a study with people is not merged with other results; give its folder alone");
  }
  const std::string& source = arguments.operands()[0];
  const Descriptor writing = people::delay_removal(source);
  const people::Findings findings = people::findings_of(private_data_set(catalog, source));
  const std::string folder = arguments.out().value_or(source);
  const std::string page = printable(people::write_report(findings, folder).string());
  warn_of(findings.warnings);
  if (!arguments.json()) {
    fmt::print("{}\nReport: {}\n", people::report_text(findings), page);
    return 0;
  }
  Json json = people::report_json(findings);
  json["folder"] = folder;
  print_json(json);
  return 0;
}

}  // namespace kibitz::cli
