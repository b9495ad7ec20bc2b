"""Drills: questions dealt from charts, trees and hands, their marks, and when they come back."""
