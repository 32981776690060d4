import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  Icon: LucideIcon;
  label: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  onClick(): void;
}

export function IconButton({ Icon, label, pressed, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      onClick={onClick}
    >
      <Icon aria-hidden />
    </button>
  );
}
