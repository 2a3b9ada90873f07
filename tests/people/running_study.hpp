#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "people/analysis/export.hpp"
#include "people/site/study_site.hpp"
#include "server/test_site.hpp"

// A study on a site without sockets, and participants who are named by a letter.

namespace kibitz::people {

inline constexpr const char* kSmallStudy = R"(
game = "hanabi"
design = "within"
deals = [3, 4]
pace = 0
[[condition]]
name = "alpha"
agent = "conventions:level=basic"
suggests = true
[[condition]]
name = "omega"
agent = "conventions"
suggests = true
[consent]
text = "May we?"
[[tutorial.check]]
text = "Sure?"
choices = ["Yes", "No"]
correct = "Yes"
hint = "Be sure."
[[after_each_game.question]]
id = "fun"
type = "likert"
text = "Fun?"
[[after.question]]
id = "said"
type = "text"
text = "More?"
[completion]
code = "OPEN-SESAME"
)";

class Running : public ::testing::Test {
 protected:
  void open(std::string_view text) {
    site_.restart(
        [](server::SiteCatalog&, server::SiteOptions& options) { options.lobby = false; });
    study_ = std::make_unique<StudySite>(
        site_.site(), read_study(server::test_catalog(), files_.write("s.toml", text)));
    site_.settle();
  }

  // The body, or for a refusal its message.
  Json ask(char who, const std::string& route, const Json& body) {
    const server::Response response =
        site_.post("/api/study/" + route, json_text(body), server::token_of(who));
    traffic_ += response.body;
    return response.status == 200 ? server::body_of(response) : server::body_of(response)["error"];
  }

  Json join(char who, const std::string& id = "", bool scripted = false) {
    return ask(who, "join",
               {{"id", id},
                {"consent", digest(study_->study().design.logistics.consent)},
                {"scripted", scripted}});
  }

  Json progress(char who) {
    return server::body_of(site_.get("/api/study/progress", server::token_of(who)));
  }

  Json go_on(char who, const char* answers = "{}") {
    return ask(who, "progress",
               {{"stop", progress(who)["stop"]}, {"answers", parse_json(answers)}});
  }

  // From the page before a game to the page after it.
  void play(char who) {
    server::Client player(site_, go_on(who)["page"]["room"], who);
    player.say(R"({"type":"advise","seat":0})");
    while (player.play_any()) continue;
    player.leave();
    traffic_ += player.heard().bytes;
    go_on(who);
  }

  void finish(char who, const std::string& said) {
    go_on(who, R"({"check_1":"Yes"})");
    for (const char* rating : {R"({"fun":2})", R"({"fun":6})"}) {
      play(who);
      go_on(who, rating);
    }
    go_on(who, json_text({{"said", said}}).c_str());
  }

  [[nodiscard]] std::filesystem::path data_folder() const { return site_.folder() / "data"; }

  DataSet data() { return read_data_set(server::test_catalog(), data_folder()); }

  std::string exported(const std::string& file) {
    write_export(data(), files_.path());
    return read_file(files_.path() / file);
  }

  std::string bytes_on_disk() {
    std::string bytes;
    for (const auto& file : std::filesystem::recursive_directory_iterator(data_folder())) {
      if (file.is_regular_file()) bytes += read_file(file);
    }
    return bytes;
  }

  testing::ScratchDir files_;
  std::unique_ptr<StudySite> study_;
  server::TestSite site_;
  std::string traffic_;
};

}  // namespace kibitz::people
