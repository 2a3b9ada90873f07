// The pages of a study with people. They are a chunk of their own, which other visitors never load.

import "./study.css";
import "./researcher.css";
import { ParticipantPage } from "./participant";
import { ResearcherPage } from "./researcher";

export function StudyPages({ path }: { path: string }) {
  return path.startsWith("/study/researcher") ? <ResearcherPage /> : <ParticipantPage />;
}
