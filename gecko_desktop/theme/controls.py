"""How Qt's own controls look."""

from gecko_desktop.theme.colours import Colours, ink_on, mix
from gecko_desktop.theme.icons import icon_file
from gecko_desktop.theme.metrics import CORNER, GAP, SNUG, TIGHT, WIDE


def style_sheet(tokens: Colours) -> str:
    """Labels are left out, since they take their tone from the palette."""
    window, surface, raised = tokens.window.name(), tokens.surface.name(), tokens.raised.name()
    border, text, muted = tokens.border.name(), tokens.text.name(), tokens.muted.name()
    accent, selected = tokens.accent.name(), tokens.selected.name()
    faint = mix(tokens.border, tokens.window, 0.45).name()
    hover = mix(tokens.surface, tokens.selected, 0.45).name()
    idle = mix(tokens.muted, tokens.window, 0.3).name()
    ticked = mix(tokens.accent, tokens.window, 0.25 * tokens.dark).name()
    down, up, tick = (f'url("{icon_file(name)}")' for name in ("chevron-down", "chevron-up", "check"))
    outlined = f"border: 1px solid {border}; border-radius: {CORNER}px;"
    arrow = f"width: {WIDE}px; height: {WIDE}px;"
    return f"""
    QPushButton, QToolButton, QComboBox {{ {outlined} background: {raised if tokens.dark else surface}; }}
    QPushButton {{ padding: 3px {GAP}px; }}
    QToolButton {{ padding: {TIGHT}px {SNUG}px; }}
    QToolButton[autoRaise="true"] {{ border-color: transparent; background: transparent; }}
    QPushButton:hover, QToolButton:hover, QComboBox:hover {{ background: {hover}; }}
    QPushButton:pressed, QToolButton:pressed, QPushButton:checked, QToolButton:checked
        {{ background: {selected}; border-color: {accent}; }}
    ButtonRow > QPushButton:checked {{ font-weight: bold; }}
    QDialogButtonBox > QPushButton:default:enabled
        {{ background: {accent}; border-color: {accent}; color: {ink_on(tokens.accent).name()}; }}
    QDialogButtonBox > QPushButton:default:enabled:focus {{ border-color: {text}; }}
    QPushButton:flat
        {{ border-color: transparent; background: transparent; color: {accent}; padding: 0 {SNUG}px; }}
    QPushButton:flat:hover {{ background: {hover}; }}
    QToolButton[popupMode="2"] {{ padding-right: 14px; }}
    QPushButton::menu-indicator, QToolButton::menu-indicator
        {{ image: {down}; {arrow} subcontrol-position: right center; right: {TIGHT}px; }}

    QLineEdit, QAbstractSpinBox, QPlainTextEdit {{ {outlined} background: {surface}; }}
    QLineEdit, QAbstractSpinBox {{ padding: {TIGHT}px 3px; }}
    QComboBox {{ padding: 3px 0 3px 6px; combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: 18px; }}
    QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 16px; }}
    QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: {down}; {arrow} }}
    QAbstractSpinBox::up-arrow {{ image: {up}; {arrow} }}
    QPushButton:focus, QToolButton:focus, QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus,
    QPlainTextEdit:focus {{ border-color: {accent}; }}
    QPushButton:disabled, QComboBox:disabled, QLineEdit:disabled, QAbstractSpinBox:disabled,
    QToolButton[autoRaise="false"]:disabled {{ background: {window}; border-color: {faint}; color: {idle}; }}

    QCheckBox::indicator, QRadioButton::indicator
        {{ {arrow} border: 1px solid {muted}; border-radius: 3px; background: {surface}; }}
    QRadioButton::indicator {{ border-radius: 7px; }}
    QCheckBox::indicator:checked, QRadioButton::indicator:checked
        {{ image: {tick}; background: {ticked}; border-color: {ticked}; }}
    QCheckBox::indicator:indeterminate {{ background: {selected}; }}
    QCheckBox::indicator:focus, QRadioButton::indicator:focus {{ border-color: {text}; }}
    QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ border-color: {faint}; }}
    QCheckBox::indicator:checked:disabled {{ background: {border}; }}

    QTabWidget::pane {{ border: none; border-top: 1px solid {faint}; }}
    QTabBar {{ qproperty-drawBase: 0; }}
    QTabBar::tab {{ padding: {SNUG}px 9px; border-bottom: {TIGHT}px solid transparent; color: {muted}; }}
    QTabBar::tab:hover {{ color: {text}; border-color: {border}; }}
    QTabBar::tab:selected {{ color: {text}; border-color: {accent}; }}
    QTabBar::tab:selected:focus {{ background: {hover}; }}
    QTabBar::tab:disabled {{ color: {idle}; }}

    QTableView[frameShape="6"], QListView[frameShape="6"], QTreeView[frameShape="6"]
        {{ border: 1px solid {faint}; }}
    QTableView {{ gridline-color: {faint}; }}
    QListWidget::item {{ padding: {TIGHT}px; border-radius: {SNUG}px; }}
    QListWidget::item:hover {{ background: {hover}; }}
    QListWidget::item:selected {{ background: {selected}; color: {text}; }}
    QHeaderView, QHeaderView::section, QTableCornerButton::section
        {{ background: {surface}; color: {muted}; border: none; }}
    QHeaderView::section:horizontal {{ padding: 3px {SNUG}px; border-bottom: 1px solid {faint}; }}
    QHeaderView::section:vertical {{ padding: 0 {SNUG}px; }}

    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 11px; }}
    QScrollBar:horizontal {{ height: 11px; }}
    QScrollBar::handle {{ background: {border}; border-radius: 3px; margin: {TIGHT}px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::handle:hover {{ background: {muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}

    QProgressBar {{ border: none; border-radius: 3px; background: {faint}; text-align: center; }}
    QProgressBar::chunk {{ border-radius: 3px; background: {ticked}; }}
    QFrame[isPopup="true"] {{ border: 1px solid {muted if tokens.dark else border}; background: {window}; }}
    QSplitter::handle {{ background: {window}; }}
    QSplitter::handle:hover {{ background: {selected}; }}
    QMenuBar {{ background: {surface}; border-bottom: 1px solid {faint}; }}
    QMenuBar::item {{ padding: 5px {GAP}px; background: transparent; }}
    QMenuBar::item:selected {{ background: {selected}; }}
    QStatusBar::item {{ border: none; }}
    """
