import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  Icon: LucideIcon;
  label: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ Icon, label, pressed, disabled, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon aria-hidden />
    </button>
  );
}
