#include "lab/run/cluster.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "bots/players/python_helper.hpp"
#include "lab/run/job.hpp"
#include "process/interrupt.hpp"

namespace kibitz::lab {
namespace {

// A Python agent's traceback is in its log, and far from the user's eyes.
bool show_exception(const Plan& plan, const GameRow& row) {
  const std::optional<Fault>& fault = row.result.fault;
  if (!fault || fault->cause != cause::kException) return false;
  const Seat seat = fault->seats.first();
  const auto log = std::ranges::find(row.logs, seat, &GameLog::seat);
  show_traceback(plan.cells[row.cell].member(seat).name,
                 log == row.logs.end() ? fault->detail : log->text);
  return true;
}

}  // namespace

Progress play_on_cluster(const Plan& plan, Session& session, const std::string& address,
                         const RunControl& control) {
  Progress progress;
  for (const auto& deals : session.missing()) progress.total += deals.size();
  PythonHelper broker("kibitz._broker", {});
  broker.send(json_text(address));
  broker.send(job_text(plan));
  broker.send(deals_text(session.missing()));
  bool shown = false;
  try {
    while (progress.done < progress.total && !session.decided()) {
      if (control.on_progress) control.on_progress(progress);
      // Each line is a list of rows, or an object with news.
      const std::optional<std::string> line = broker.next_line();
      if (!line) continue;
      if (line->starts_with('{')) {
        const Json news = Json::parse(*line);
        if (news.contains("error")) {
          const std::string message = "--dask: " + news["error"].get<std::string>();
          if (news.at("input") == true) throw InputError(message);
          throw std::runtime_error(message);
        }
        progress.seconds_left = news.at("seconds_left").get<double>();
        continue;
      }
      const std::vector<GameRow> rows = parse_rows(*line);
      session.add(rows);
      for (const GameRow& row : rows) shown = shown || show_exception(plan, row);
      progress.done += rows.size();
    }
    broker.stop_and_wait();
  } catch (const Interrupted&) {
    return progress;
  }
  return progress;
}

}  // namespace kibitz::lab
