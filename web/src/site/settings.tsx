import { useLayoutEffect } from "preact/hooks";
import { chime } from "../table/alerts";
import { Check, DialogButton, Segmented } from "../ui/controls";
import { toast } from "../ui/toast";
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

function Settings({ nameless }: { nameless: boolean }) {
  const [theme, setTheme] = useStored("theme");
  const [sound, setSound] = useStored("sound");
  const [notify, setNotify] = useStored("notify");
  const [plain, setPlain] = useStored("plain");
  const mayNotify = "Notification" in window && isSecureContext;

  const changeSound = (on: boolean) => {
    setSound(on ? "" : "off");
    if (on) chime();
  };
  const changeNotify = async (on: boolean) => {
    setNotify(on ? "on" : "");
    if (!on || (await Notification.requestPermission()) === "granted") return;
    setNotify("");
    toast("This browser blocks the site's notifications. Allow them in its site settings.");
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
      <Check
        label="Notify me on my turn"
        help={
          mayNotify ? "While this tab is in the background." : "Browsers allow this only on HTTPS."
        }
        disabled={!mayNotify}
        checked={notify === "on"}
        onChange={changeNotify}
      />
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
