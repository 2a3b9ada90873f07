import { useLayoutEffect, useState } from "preact/hooks";
import { chime } from "../table/alerts";
import { notifying, obstacle, prepareToNotify } from "../table/notifications";
import { Check, DialogButton, Segmented } from "../ui/controls";
import { messageOf } from "./api";
import { useStored } from "./storage";

export function useTheme(): void {
  const [theme] = useStored("theme");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
}

type FieldEvent = { currentTarget: HTMLInputElement };

/** With `live`, each key changes the name; else leaving the field does, as others can see it. */
export function NameField({ live = false }: { live?: boolean }) {
  const [name, setName] = useStored("name");
  const binding = live
    ? { value: name, onInput: ({ currentTarget }: FieldEvent) => setName(currentTarget.value) }
    : {
        defaultValue: name,
        onChange: ({ currentTarget }: FieldEvent) => setName(currentTarget.value.trim() || name),
      };
  return (
    <label class="field">
      <span>Your name</span>
      <input name="name" maxLength={24} autocomplete="nickname" {...binding} />
    </label>
  );
}

function NotifyCheck() {
  const [, setNotify] = useStored("notify");
  const [asking, setAsking] = useState(false);
  const [problem, setProblem] = useState("");
  const change = async (on: boolean) => {
    setProblem("");
    setAsking(on);
    try {
      if (on) await prepareToNotify();
      setNotify(on ? "on" : "");
    } catch (failure) {
      setProblem(messageOf(failure));
    }
    setAsking(false);
  };
  return (
    <>
      <Check
        label="Notify me on my turn"
        help={obstacle() ?? "While the game's tab stays open in the background."}
        disabled={obstacle() !== undefined}
        checked={asking || notifying()}
        onChange={change}
      />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}

function Settings({ nameless }: { nameless: boolean }) {
  const [theme, setTheme] = useStored("theme");
  const [sound, setSound] = useStored("sound");
  const [plain, setPlain] = useStored("plain");

  const changeSound = (on: boolean) => {
    setSound(on ? "" : "off");
    if (on) chime();
  };
  return (
    <div class="stack">
      {!nameless && <NameField />}
      <div class="field">
        <span>Colours</span>
        <Segmented
          label="Colours"
          choices={{ "": "Automatic", light: "Light", dark: "Dark" }}
          value={theme}
          onChange={setTheme}
        />
      </div>
      <Check label="Play a sound on my turn" checked={sound !== "off"} onChange={changeSound} />
      <NotifyCheck />
      <Check
        label="Plain boards"
        help="The position as text and the moves as buttons, which may suit a screen reader."
        checked={plain === "on"}
        onChange={(on) => setPlain(on ? "on" : "")}
      />
    </div>
  );
}

export function SettingsButton({ nameless = false }) {
  return (
    <DialogButton icon="settings" label="Settings" class="button quiet small folding">
      <Settings nameless={nameless} />
    </DialogButton>
  );
}
