// A bot for any game, over the exec: protocol. Make `choose` smarter. It needs the header-only
// library nlohmann/json, which Kibitz needs too.
//
// Each line on stdin gets one line on stdout. Print anything else to stderr.

#include <iostream>
#include <nlohmann/json.hpp>
#include <random>
#include <string>

using Json = nlohmann::json;

std::string choose(const Json& /*view*/, const Json& legal, std::mt19937& random) {
  return legal[random() % legal.size()];
}

int main() {
  std::mt19937 random;
  for (std::string line; std::getline(std::cin, line);) {
    const Json message = Json::parse(line);
    Json reply = Json::object();
    if (message["type"] == "begin") {
      random.seed(message["seed"].get<unsigned>());  // Makes its games repeatable.
      reply["protocol"] = 1;
    } else if (message["type"] == "act") {
      reply["move"] = choose(message["view"], message["legal"], random);
    }
    std::cout << reply << std::endl;  // std::endl flushes.
  }
}
